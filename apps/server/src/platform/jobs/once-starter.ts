import { reservedKey } from '@bridle/engine';
import type { Store } from '@bridle/store';
import type { Runnable } from '../library/flow-library.ts';
import type { RunRequest, RunStarter } from '../runs/run-starter.ts';

/** Starts the runs that the server itself asks for, once for each name, whatever crashes and whoever else asks. */
export class OnceStarter {
  readonly #store: Store;
  readonly #starter: RunStarter;

  constructor(store: Store, starter: RunStarter) {
    this.#store = store;
    this.#starter = starter;
  }

  /** The run that was started under a name. */
  async find(owner: string, flowId: string, name: string): Promise<string | undefined> {
    return (await this.#store.of(owner).runs.byIdempotencyKey(flowId, reservedKey(name), 0))?.id;
  }

  /** Gives the run's id once it is on disk. An earlier run of that name counts, even one with another input. */
  async start(flow: Runnable, name: string, request: RunRequest): Promise<string> {
    try {
      const once = { idempotencyKey: reservedKey(name), keyNeverExpires: true, mayQueue: true };
      const run = await this.#starter.start(flow, { ...request, ...once });
      await run.stored();
      return run.id;
    } catch (error) {
      const earlier = await this.find(request.owner, flow.flowId ?? '', name);
      if (earlier) return earlier;
      throw error;
    }
  }
}
