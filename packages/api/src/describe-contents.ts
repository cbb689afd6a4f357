import type { WorkspaceContents } from './removals.ts';

/** What a workspace holds, such as "3 flows (2 live), 1 secret". */
export function describeContents(contents: WorkspaceContents): string {
  const { flows, liveFlows, tools, secrets, customers, tables, limitedKeys, unfinishedRuns } = contents;
  const some = (count: number, thing: string, note = ''): string[] =>
    count === 0 ? [] : [`${count.toLocaleString('en-US')} ${thing}${count === 1 ? '' : 's'}${note}`];
  const parts = [
    some(flows, 'flow', liveFlows > 0 ? ` (${liveFlows.toLocaleString('en-US')} live)` : ''),
    some(tools, 'tool'),
    some(secrets, 'secret'),
    some(customers, 'customer'),
    some(tables, 'table'),
    some(limitedKeys, 'limited key'),
    some(unfinishedRuns, 'unfinished run'),
  ];
  return parts.flat().join(', ') || 'No flows, tools, secrets or customers';
}
