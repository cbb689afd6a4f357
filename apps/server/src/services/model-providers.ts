import type { Egress } from '@bridle/egress';
import { BridleError, SCRIPTED_PROVIDER, splitModelId } from '@bridle/flow';
import { createProvider, type Model, type Provider, scriptedModel } from '@bridle/models';
import { findAccount, type Store } from '@bridle/store';
import { PromiseCache } from './promise-cache.ts';

/** Each account's connections to its model providers. */
export class ModelProviders {
  readonly #store: Store;
  readonly #egress: Egress;
  readonly #providers = new PromiseCache<Provider | undefined>(1000);

  constructor(store: Store, egress: Egress) {
    this.#store = store;
    this.#egress = egress;
  }

  async model(owner: string, id: string): Promise<Model> {
    const { provider: name, model } = splitModelId(id);
    if (name === SCRIPTED_PROVIDER) return scriptedModel;
    const provider = await this.provider(owner, name);
    if (provider) return provider.model(model);
    const detail = `There is no provider "${name}". Add it in Settings → Providers.`;
    throw new BridleError('unknown_provider', detail, { retryable: false });
  }

  provider(owner: string, name: string): Promise<Provider | undefined> {
    return this.#providers.get(`${owner}/${name}`, async () => {
      const connection = await this.#store.of(owner).providers.open(name);
      const account = await findAccount(this.#store.database, 'id', owner);
      return connection && createProvider({ ...connection, name, mayBePrivate: account?.admin === true }, this.#egress);
    });
  }

  /** To be called once a provider was changed or removed. */
  forget(owner: string, name: string): void {
    this.#providers.delete(`${owner}/${name}`);
  }
}
