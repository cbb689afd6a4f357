import type { ChatSettings } from '@bridle/api';
import type { Store } from '@bridle/store';
import type { SearchSettings } from '@bridle/tools';
import type { Environment } from '../environment.ts';

export const SEARCH_KEY_SETTING = 'brave-key';

/** The server's Brave Search key: the stored one, or else the environment's. */
export class SearchKey {
  readonly #store: Store;
  readonly #environment: Environment['search'];

  constructor(store: Store, environment: Environment['search']) {
    this.#store = store;
    this.#environment = environment;
  }

  async settings(): Promise<SearchSettings | undefined> {
    const key = (await this.#store.settings.get<string>(SEARCH_KEY_SETTING)) ?? this.#environment.key;
    return key ? { key, url: this.#environment.url } : undefined;
  }

  async source(): Promise<ChatSettings['search']> {
    if (await this.#store.settings.get(SEARCH_KEY_SETTING)) return 'settings';
    return this.#environment.key ? 'environment' : null;
  }
}
