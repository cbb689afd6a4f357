import type { FlowFile } from '../flow-file.ts';

/** The names of the connections that a flow's own nodes use. */
export function connectionsUsedBy({ nodes }: FlowFile): string[] {
  const names = nodes.map(({ kind, config }) => kind === 'tool' && config.connection);
  return [...new Set(names.filter((name) => typeof name === 'string'))].filter(Boolean);
}
