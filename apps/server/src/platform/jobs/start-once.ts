import { reservedKey } from '@bridle/engine';
import type { Runnable } from '../library/flow-library.ts';
import type { RunRequest } from '../runs/run-starter.ts';
import type { Services } from '../services.ts';

/** The run that a job started under a name. */
export async function findStarted(
  { store }: Services,
  owner: string,
  flowId: string,
  name: string,
): Promise<string | undefined> {
  return (await store.of(owner).runs.byIdempotencyKey(flowId, reservedKey(name), 0))?.id;
}

/**
 * Starts a job's run once for each name, whatever crashes and whoever else asks, and gives its id once it is on disk.
 * An earlier run of that name counts, even one with another input.
 */
export async function startOnce(
  services: Services,
  flow: Runnable,
  name: string,
  request: RunRequest,
): Promise<string> {
  try {
    const once = { idempotencyKey: reservedKey(name), keyNeverExpires: true, mayQueue: true };
    const run = await services.starter.start(flow, { ...request, ...once });
    await run.stored();
    return run.id;
  } catch (error) {
    const earlier = await findStarted(services, request.owner, flow.flowId ?? '', name);
    if (earlier) return earlier;
    throw error;
  }
}
