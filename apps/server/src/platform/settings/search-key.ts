import type { ChatSettings } from '@bridle/api';
import type { Store } from '@bridle/store';
import type { SearchSettings } from '@bridle/tools';
import type { Environment } from '../environment.ts';

const SETTING = 'brave-key';

/** The server's Brave Search key: the stored one, or else the environment's. */
export class SearchKey {
  readonly #store: Store;
  readonly #environment: Environment['search'];

  constructor(store: Store, environment: Environment['search']) {
    this.#store = store;
    this.#environment = environment;
  }

  async settings(): Promise<SearchSettings | undefined> {
    const key = (await this.#store.settings.get<string>(SETTING)) ?? this.#environment.key;
    return key ? { key, url: this.#environment.url } : undefined;
  }

  async source(): Promise<ChatSettings['search']> {
    if (await this.#store.settings.get(SETTING)) return 'settings';
    return this.#environment.key ? 'environment' : null;
  }

  set(key: string | undefined): Promise<void> {
    return key === undefined ? this.#store.settings.remove(SETTING) : this.#store.settings.set(SETTING, key);
  }
}
