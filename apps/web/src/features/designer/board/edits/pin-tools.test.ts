import type { ToolSummary } from '@bridle/api';
import type { FlowFile } from '@bridle/flow';
import { expect, test } from 'vitest';
import { withToolsPinned } from './pin-tools.ts';

const tools = [
  { name: 'order', kind: 'api', latest: { version: 3 } },
  { name: 'quote', kind: 'python', latest: { version: 2 } },
  { name: 'unpublished', kind: 'api' },
] as ToolSummary[];

test.each([
  ['order', undefined, 3],
  ['order', 'pinned', 3],
  ['order', 'latest', 'latest'],
  ['order', 1, 1],
  ['quote', undefined, undefined],
  ['quote', 'pinned', 2],
  ['unpublished', undefined, undefined],
  ['unknown', 'pinned', 'pinned'],
])('%s, pasted with the version %s, has %s', (tool, version, expected) => {
  const nodes = [{ id: 'call', kind: 'tool', config: { tool, ...(version && { version }) } }];
  const clip: FlowFile = { format: 1, name: 'Clip', nodes, edges: [] };
  expect(withToolsPinned(clip, tools).nodes[0]?.config.version).toBe(expected);
});
