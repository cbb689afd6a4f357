import type { BoundCall } from './need.ts';

export interface SearchSettings {
  key: string;
  /** Brave's web search route. */
  url: string;
}

interface Search {
  searchSettings(): Promise<SearchSettings | undefined>;
}

const standIn: SearchSettings = { url: 'https://replay.invalid', key: 'replay' };

export function search({ isReplay }: BoundCall, services: Search): Search {
  return { searchSettings: async () => (isReplay ? standIn : services.searchSettings()) };
}
