import { expect, test } from 'vitest';
import { flowChanges } from './flow-changes.ts';

const flow = (nodes, edges = [], name = 'Flow') => ({ format: 1, name, nodes, edges });
const set = (id, config = {}, rest = {}) => ({ id, kind: 'set', config, ...rest });

test('moving, resizing, pinning and reordering change nothing', () => {
  const before = flow([set('a', { x: 1, y: 2 }), set('b')], [{ from: 'a', to: 'b' }]);
  const moved = { position: { x: 9, y: 9 }, size: { width: 1, height: 1 }, pinned: 3 };
  const after = flow([set('b'), set('a', { y: 2, x: 1 }, moved)], [{ from: 'a', port: 'out', to: 'b' }]);
  expect(flowChanges(before, after)).toMatchObject({ settings: [], nodes: [], edges: [] });
});

test('each changed setting is named by its place, with both values', () => {
  const before = set('a', { cases: [{ when: 'x' }], list: [1], gone: null, type: 1 });
  const after = set('a', { cases: [{ when: 'y' }], list: [0, 1], type: '1' }, { parent: 'loop' });
  const { settings, nodes } = flowChanges(flow([before]), flow([after], [], 'Renamed'));
  expect(settings).toEqual([{ label: 'name', before: 'Flow', after: 'Renamed' }]);
  expect(nodes[0].settings).toEqual([
    { label: 'parent', after: 'loop' },
    { label: 'cases › 1 › when', before: 'x', after: 'y' },
    { label: 'list', before: [1], after: [0, 1] },
    { label: 'gone', before: null },
    { label: 'type', before: 1, after: '1' },
  ]);
});

test('what was removed is drawn beside what was added', () => {
  const [toOld, toNew] = ['old', 'new'].map((to) => ({ from: 'a', to }));
  const { nodes, edges, merged } = flowChanges(
    flow([set('a'), set('old')], [toOld]),
    flow([set('a'), set('new')], [toNew]),
  );
  expect(nodes.map(({ node, change }) => `${change} ${node.id}`)).toEqual(['added new', 'removed old']);
  expect(edges).toEqual([
    { edge: toNew, change: 'added' },
    { edge: toOld, change: 'removed' },
  ]);
  expect(merged).toEqual(flow([set('a'), set('new'), set('old')], [toNew, toOld]));
});
