import { type CompiledFlow, compileFlow } from '@bridle/engine';
import {
  assertNoErrors,
  BridleError,
  catalogOf,
  type FlowFile,
  type FlowProblem,
  type Toolset,
  toolKey,
  toolReferenceOf,
  toolReferences,
  validateFlow,
} from '@bridle/flow';
import { checkSchema, checkValue } from '@bridle/flow/schema';
import type { Store } from '@bridle/store';
import { PromiseCache } from './promise-cache.ts';

/** A frozen flow file, and the frozen versions of its custom tools, if it has any. */
export interface Frozen {
  definitionId: string;
  toolsetId?: string;
}

/** A frozen flow, ready to run. */
export interface Runnable extends Frozen {
  compiled: CompiledFlow;
  flowId?: string;
  version?: number;
}

/** Validates flows against what their owner has, and keeps the frozen ones compiled. */
export class FlowLibrary {
  readonly #store: Store;
  readonly #compiled = new PromiseCache<CompiledFlow>(1000);
  readonly #live = new PromiseCache<Runnable>(1000);

  constructor(store: Store) {
    this.#store = store;
  }

  /** What a flow's references to custom tools stand for now. */
  async toolset(owner: string, flow: FlowFile): Promise<Toolset> {
    const { tools } = this.#store.of(owner);
    const toolset: Toolset = {};
    for (const reference of toolReferences(flow)) {
      const found = await tools.find(reference);
      if (found)
        toolset[toolKey(reference)] = { name: found.name, version: found.version, definition: found.definition };
    }
    return toolset;
  }

  /** The flow with each API tool that names no version pinned to the latest, so that no later one reaches it unasked. */
  async withToolsPinned(owner: string, flow: FlowFile): Promise<FlowFile> {
    const toolset = await this.toolset(owner, flow);
    const nodes = flow.nodes.map((node) => {
      const reference = node.config.version === undefined ? toolReferenceOf(node) : undefined;
      const tool = reference && toolset[toolKey(reference)];
      return tool?.definition.kind === 'api' ? { ...node, config: { ...node.config, version: tool.version } } : node;
    });
    return nodes.some((node, index) => node !== flow.nodes[index]) ? { ...flow, nodes } : flow;
  }

  /** `instead` takes the place of the stored tools of the same keys. */
  async problems(owner: string, flow: FlowFile, instead: Toolset = {}): Promise<FlowProblem[]> {
    const data = this.#store.of(owner);
    const tools = catalogOf({ ...(await this.toolset(owner, flow)), ...instead });
    const providers = (await data.providers.list()).map(({ name }) => name);
    const secrets = (await data.secrets.list()).map(({ name }) => name);
    return validateFlow(flow, { tools, providers, secrets, checkSchema, checkValue }).problems;
  }

  compiled(owner: string, { definitionId, toolsetId }: Frozen): Promise<CompiledFlow> {
    return this.#compiled.get(`${definitionId}/${toolsetId}`, async () => {
      const { definitions } = this.#store.of(owner);
      const toolset = toolsetId ? await definitions.get<Toolset>(toolsetId) : {};
      return compileFlow(await definitions.get<FlowFile>(definitionId), catalogOf(toolset));
    });
  }

  /** Freezes a flow that is not published, so that its run keeps what it started with. */
  async freeze(owner: string, flow: FlowFile, instead: Toolset = {}): Promise<Runnable> {
    assertNoErrors(await this.problems(owner, flow, instead));
    const definitionId = await this.#store.of(owner).definitions.freeze(flow);
    return this.#withTools(owner, definitionId, { ...(await this.toolset(owner, flow)), ...instead });
  }

  /** The version that a slug's endpoint runs, with its tools as they are now. */
  live(owner: string, slug: string): Promise<Runnable> {
    return this.#live.get(`${owner}/${slug}`, async () => {
      const { flows, definitions } = this.#store.of(owner);
      const { id, live } = await flows.get(slug);
      if (!live) throw new BridleError('not_published', `The flow "${slug}" is not published yet. Publish it first.`);
      const toolset = await this.toolset(owner, await definitions.get<FlowFile>(live.definitionId));
      return { ...(await this.#withTools(owner, live.definitionId, toolset)), flowId: id, version: live.version };
    });
  }

  /** To be called once a slug's live version has changed. */
  forget(owner: string, slug: string): void {
    this.#live.delete(`${owner}/${slug}`);
  }

  /** To be called once a tool has a new version. */
  forgetTools(): void {
    this.#live.clear();
  }

  async #withTools(owner: string, definitionId: string, toolset: Toolset): Promise<Runnable> {
    const hasTools = Object.keys(toolset).length > 0;
    const toolsetId = hasTools ? await this.#store.of(owner).definitions.freeze(toolset) : undefined;
    return { definitionId, toolsetId, compiled: await this.compiled(owner, { definitionId, toolsetId }) };
  }
}
