import type { Egress } from '@bridle/egress';
import type { WorkspaceModel } from '@bridle/engine';
import { BridleError, SCRIPTED_PROVIDER, splitModelId } from '@bridle/flow';
import { createProvider, type Provider, scriptedModel } from '@bridle/models';
import type { Store } from '@bridle/store';
import type { Cache, Caches } from '../caches.ts';

/** Google takes the model's name in the path, where it could lead someone else's key to another of its APIs. */
function withPlainModelNames(provider: Provider): Provider {
  return {
    ...provider,
    model(name) {
      if (/^((tunedModels|models)\/)?\w[\w.-]*$/.test(name)) return provider.model(name);
      throw new BridleError('no_model', `"${name}" is not a model’s name.`, { retryable: false });
    },
  };
}

/** Marks the models of a connection that is one workspace's alone, so that their tokens are counted and capped. */
function asShared(provider: Provider, sharedProvider: string): Provider {
  return { ...provider, model: (name) => Object.assign(provider.model(name), { sharedProvider }) };
}

/** Each workspace's connections to its model providers. */
export class ModelProviders {
  readonly #store: Store;
  readonly #egress: Egress;
  readonly #providers: Cache<Provider | undefined>;

  constructor(store: Store, caches: Caches, egress: Egress) {
    this.#providers = caches.create({ max: 1000 });
    this.#store = store;
    this.#egress = egress;
  }

  async model(owner: string, id: string): Promise<WorkspaceModel> {
    const { provider: name, model } = splitModelId(id);
    if (name === SCRIPTED_PROVIDER) return scriptedModel;
    const provider = await this.provider(owner, name);
    if (provider) return provider.model(model);
    const detail = `There is no provider "${name}". Add it in Settings → Providers.`;
    throw new BridleError('unknown_provider', detail, { retryable: false });
  }

  /** The workspace's own provider of this name, or else the shared one. */
  provider(owner: string, name: string): Promise<Provider | undefined> {
    return this.#providers.get(`${owner}/${name}`, async (dependOn) => {
      dependOn(owner);
      const own = await this.#connect(owner, name, false);
      if (own) return own;
      const sharer = await this.#store.of(owner).providers.sharer(name);
      if (sharer === undefined) return undefined;
      dependOn(sharer);
      return this.#connect(sharer, name, true);
    });
  }

  async #connect(owner: string, name: string, isBorrowed: boolean): Promise<Provider | undefined> {
    const connection = await this.#store.of(owner).providers.open(name);
    if (!connection) return undefined;
    const provider = createProvider({ ...connection, name }, this.#egress);
    if (!isBorrowed) return provider;
    return asShared(connection.kind === 'google' ? withPlainModelNames(provider) : provider, name);
  }
}
