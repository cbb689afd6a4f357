import type { ChatSettings } from '@bridle/api';
import type { SearchSettings } from '@bridle/tools';
import type { Services } from '../services.ts';

export const SEARCH_KEY_SETTING = 'brave-key';

/** The server's Brave Search key: the stored one, or else the environment's. */
export async function searchSettings({ store, environment }: Services): Promise<SearchSettings | undefined> {
  const key = (await store.settings.get<string>(SEARCH_KEY_SETTING)) ?? environment.search.key;
  return key ? { key, url: environment.search.url } : undefined;
}

export async function searchKeySource({ store, environment }: Services): Promise<ChatSettings['search']> {
  if (await store.settings.get(SEARCH_KEY_SETTING)) return 'settings';
  return environment.search.key ? 'environment' : null;
}
