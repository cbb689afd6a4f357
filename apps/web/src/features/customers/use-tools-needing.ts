import { useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** For each customer field or secret, the API tools that read it. */
export function useToolsNeeding(kind: 'customer' | 'secret'): Map<string, string[]> {
  const tools = useQuery({ queryKey: ['GET /api/tools'], queryFn: () => api.call('GET /api/tools') }).data?.items;
  const needs = new Map<string, string[]>();
  for (const { name, latest } of tools ?? []) {
    if (latest?.definition.kind !== 'api') continue;
    for (const parameter of latest.definition.parameters) {
      const source = kind === 'secret' ? parameter.secret : parameter.field;
      if (parameter.class === kind && source) needs.set(source, [...new Set([...(needs.get(source) ?? []), name])]);
    }
  }
  return needs;
}
