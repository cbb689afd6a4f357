import { type ApiParameter, protectedReference } from '@bridle/flow';
import type { ToolSummary } from '@bridle/flow/api';
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../api.ts';

/** The names of tools, by the name of the customer field or secret that they read. */
export type ToolsNeeding = ReadonlyMap<string, string[]>;

/** Those of the latest version and of any that a flow is bound to; before the first version, the draft's. */
async function parametersInUse({ name, latest, usedBy }: ToolSummary): Promise<ApiParameter[]> {
  if (!latest) return (await api.call('GET /api/tools/:name/draft', { name })).parameters;
  const inUse = new Set([latest.version, ...usedBy.flatMap(({ nodes }) => nodes.map(({ version }) => version))]);
  inUse.delete('latest');
  const versions = inUse.size > 1 ? (await api.call('GET /api/tools/:name', { name })).versions : [latest];
  return versions.flatMap(({ version, definition }) =>
    definition.kind !== 'python' && inUse.has(version) ? definition.parameters : [],
  );
}

async function readNeeds(source: string): Promise<ToolsNeeding> {
  const tools = (await api.call('GET /api/tools')).items.filter(({ kind }) => kind === 'api' || kind === 'mcp');
  const parameters = await Promise.all(tools.map(parametersInUse));
  const needs = new Map<string, string[]>();
  for (const [index, tool] of tools.entries()) {
    const references = parameters[index]?.map(protectedReference) ?? [];
    const names = references.flatMap((reference) => (reference?.[0] === source && reference[1]) || []);
    for (const name of new Set(names)) needs.set(name, [...(needs.get(name) ?? []), tool.name]);
  }
  return needs;
}

/** Which API and MCP tools read each customer field, or each secret. */
export function useToolsNeeding(source: 'customer' | 'secrets'): UseQueryResult<ToolsNeeding> {
  return useQuery({ queryKey: ['GET /api/tools', 'needing', source], queryFn: () => readNeeds(source) });
}
