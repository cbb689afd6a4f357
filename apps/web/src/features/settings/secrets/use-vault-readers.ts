import type { VaultReader } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApi } from '../../../use-api.ts';

const prefixes = { tool: '', flow: 'the flow ', 'mcp-server': 'the MCP server ' };

/** What reads each secret or customer field, in words, by its name. */
export type Readers = ReadonlyMap<string, string[]>;

function byName(readers: VaultReader[], source: 'secrets' | 'customerFields'): Readers {
  const names = new Map<string, string[]>();
  for (const reader of readers) {
    for (const name of reader[source])
      names.set(name, [...(names.get(name) ?? []), prefixes[reader.kind] + reader.name]);
  }
  return names;
}

export function useVaultReaders(source: 'secrets' | 'customerFields'): UseQueryResult<Readers> {
  return useApi(
    'GET /api/vault-readers',
    {},
    {
      select: ({ items }) => byName(items, source),
      // Any edit of a flow or a tool may change it.
      gcTime: 0,
    },
  );
}
