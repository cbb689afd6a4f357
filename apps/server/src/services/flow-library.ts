import { type CompiledFlow, compileFlow } from '@bridle/engine';
import { BridleError, builtInCatalog, type FlowFile, type FlowProblem, validateFlow } from '@bridle/flow';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import type { Store } from '@bridle/store';
import { PromiseCache } from './promise-cache.ts';

/** A frozen flow, ready to run. */
export interface Runnable {
  definitionId: string;
  compiled: CompiledFlow;
  flowId?: string;
  version?: number;
}

/** Validates flows against what their owner has, and keeps the frozen ones compiled. */
export class FlowLibrary {
  readonly #store: Store;
  readonly #compiled = new PromiseCache<CompiledFlow>(1000);
  readonly #live = new PromiseCache<Required<Runnable>>(1000);

  constructor(store: Store) {
    this.#store = store;
  }

  async problems(owner: string, flow: FlowFile): Promise<FlowProblem[]> {
    const data = this.#store.of(owner);
    const providers = (await data.providers.list()).map(({ name }) => name);
    const secrets = (await data.secrets.list()).map(({ name }) => name);
    return validateFlow(flow, { tools: builtInCatalog, providers, secrets, checkSchema, checkValue }).problems;
  }

  compiled(owner: string, definitionId: string): Promise<CompiledFlow> {
    return this.#compiled.get(definitionId, async () =>
      compileFlow(await this.#store.of(owner).definitions.get(definitionId), builtInCatalog),
    );
  }

  /** Freezes a flow that is not published, so that its run keeps what it started with. */
  async freeze(owner: string, flow: FlowFile): Promise<Runnable> {
    const compiled = compileFlow(flow, builtInCatalog);
    return { compiled, definitionId: await this.#store.of(owner).definitions.freeze(flow) };
  }

  /** The version that a slug's endpoint runs. */
  live(owner: string, slug: string): Promise<Required<Runnable>> {
    return this.#live.get(`${owner}/${slug}`, async () => {
      const { id, live } = await this.#store.of(owner).flows.get(slug);
      if (!live) throw new BridleError('not_published', `The flow "${slug}" is not published yet. Publish it first.`);
      return { ...live, flowId: id, compiled: await this.compiled(owner, live.definitionId) };
    });
  }

  /** To be called once a slug's live version has changed. */
  forget(owner: string, slug: string): void {
    this.#live.delete(`${owner}/${slug}`);
  }
}
