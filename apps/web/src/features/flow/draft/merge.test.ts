import type { FlowFile, FlowNode } from '@bridle/flow';
import { renameNode } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { edgeKey } from '../../canvas/wires.ts';
import { changeConfig, changeNode, freeNodeId, moveNodes, removeParts } from './edits.ts';
import { emptyHistory, travelled, withRenames, withStep } from './history.ts';
import { commonBase } from './lost-answers.ts';
import { mergeFlows } from './merge.ts';

type Edit = (flow: FlowFile) => FlowFile;

const node = (id: string, x: number, more?: object): FlowNode => ({
  id,
  kind: 'set',
  position: { x, y: 0 },
  config: { value: id },
  ...more,
});
const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
const base: FlowFile = {
  format: 1,
  name: 'Base',
  nodes: ids.map((id, x) => node(id, x, id === 'f' ? { parent: 'e' } : {})),
  edges: ['ab', 'bc', 'cd', 'de'].map(([from, to]) => ({ from, to })),
};

const set =
  (id: string, config: object): Edit =>
  (flow) =>
    changeConfig(flow, id, (old) => ({ ...old, ...config }));
const remove =
  (id: string): Edit =>
  (flow) =>
    removeParts(flow, new Set([id]));
const rename =
  (id: string, next: string): Edit =>
  (flow) =>
    renameNode(flow, id, freeNodeId(flow, next));
const add =
  (added: FlowNode): Edit =>
  (flow) => ({ ...flow, nodes: [...flow.nodes, { ...added, id: freeNodeId(flow, added.id) }] });
const has = (flow: FlowFile, id: string) => flow.nodes.some((each) => each.id === id);
const wire =
  (from: string, to: string): Edit =>
  (flow) =>
    has(flow, from) && has(flow, to) && !flow.edges.some((edge) => edge.from === from && edge.to === to)
      ? { ...flow, edges: [...flow.edges, { from, to }] }
      : flow;
const apply = (edits: Edit[], flow = base) => edits.reduce((edited, edit) => edit(edited), flow);
const sorted = (flow: FlowFile) => ({
  ...flow,
  nodes: flow.nodes.toSorted((a, b) => a.id.localeCompare(b.id)),
  edges: flow.edges.map(edgeKey).sort(),
});

/** Edits to these nodes. New nodes and ids are made from `word`. */
function editsTo(own: string[], word: string) {
  const id = fc.constantFrom(...own);
  const small = fc.nat(3);
  const y = word.length;
  const edit = fc.oneof(
    fc.tuple(id, fc.constantFrom('value', 'other'), small).map(([id, key, value]) => set(id, { [key]: value })),
    id.map(remove),
    id.map((id) => rename(id, `${word}${id}`)),
    fc.tuple(id, id).map(([from, to]) => wire(from, to)),
    fc.tuple(id, small).map(
      ([id, x]): Edit =>
        (flow) =>
          moveNodes(flow, new Map([[id, { x: x + 10, y }]])),
    ),
    fc.tuple(id, small).map(
      ([id, x]): Edit =>
        (flow) =>
          has(flow, id) ? add(node(word, 100 * y + x, { parent: id }))(flow) : flow,
    ),
  );
  return fc.array(edit, { maxLength: 5 });
}
const apart = [editsTo(['a', 'b', 'c'], 'my'), editsTo(['d', 'e', 'f'], 'their')] as const;
const anywhere = [editsTo(ids, 'my'), fc.oneof(editsTo(ids, 'my'), editsTo(ids, 'their'))] as const;
const seeded = { seed: 15, numRuns: 500 };

/** A node that was renamed, moved, changed and rewired all at once cannot be told from a new one. */
const isTraceable = (flow: FlowFile) =>
  flow.nodes.every(({ id, position, config }) => {
    const [, was] = /^(?:my|their)([a-f])/.exec(id) ?? [];
    return !was || position?.y === 0 || JSON.stringify(config) === JSON.stringify({ value: was });
  });

test('edits to different nodes merge as if one person had made them all', async () => {
  await fc.assert(
    fc.property(...apart, (mine, theirs) => {
      fc.pre(isTraceable(apply(mine)) && isTraceable(apply(theirs)));
      const { flow, clashes } = mergeFlows(base, apply(mine), apply(theirs), 'mine');
      expect(clashes).toEqual([]);
      expect(sorted(flow)).toEqual(sorted(apply(theirs, apply(mine))));
    }),
    seeded,
  );
});

test('any merge is a whole flow, and the winner matters only where a clash is reported', async () => {
  const content = (flow: FlowFile) => sorted({ ...flow, nodes: flow.nodes.map(({ position: _, ...rest }) => rest) });
  await fc.assert(
    fc.property(...anywhere, (mine, theirs) => {
      const results = (['mine', 'theirs'] as const).map((side) => mergeFlows(base, apply(mine), apply(theirs), side));
      for (const { flow } of results) {
        const known = flow.nodes.map(({ id }) => id);
        expect(known).toEqual([...new Set(known)]);
        const named = [
          ...flow.edges.flatMap(({ from, to }) => [from, to]),
          ...flow.nodes.flatMap(({ parent }) => parent ?? []),
        ];
        expect(named.filter((id) => !known.includes(id))).toEqual([]);
      }
      if (results[0].clashes.length === 0) expect(content(results[0].flow)).toEqual(content(results[1].flow));
    }),
    seeded,
  );
});

test('a setting that a side changed is there whenever that side wins', async () => {
  await fc.assert(
    fc.property(...anywhere, fc.constantFrom(...ids), (mine, theirs, id) => {
      const [marked, other] = [apply([set(id, { value: 'marked' }), ...mine]), apply(theirs)];
      fc.pre(JSON.stringify(marked).includes('marked'));
      expect(JSON.stringify(mergeFlows(base, marked, other, 'mine').flow)).toContain('marked');
      expect(JSON.stringify(mergeFlows(base, other, marked, 'theirs').flow)).toContain('marked');
    }),
    seeded,
  );
});

test('undoing all of one’s own edits leaves just the other’s, and redoing them leaves both', async () => {
  await fc.assert(
    fc.property(...apart, (mine, theirs) => {
      fc.pre(isTraceable(apply(mine)) && isTraceable(apply(theirs)));
      // The edge between the two halves belongs to both.
      const start = { ...base, edges: base.edges.filter(({ from }) => from !== 'c') };
      let [history, flow] = [emptyHistory, start];
      for (const edit of mine) [history, flow] = [withStep(history, { from: edit(flow), to: flow }, false), edit(flow)];
      const both = apply(theirs, flow);
      flow = both;
      for (const [direction, expected] of [
        ['undo', apply(theirs, start)],
        ['redo', both],
      ] as const) {
        for (const _ of mine) {
          const next = travelled(history, direction, flow);
          [history, flow] = [next.history, next.merged?.flow as FlowFile];
        }
        expect(sorted(flow)).toEqual(sorted(expected));
      }
    }),
    seeded,
  );
});

test.each([
  ['one setting', set('b', { value: 1 }), set('b', { value: 2 })],
  ['a removal and a change', remove('b'), set('b', { value: 2 })],
  ['a removal and a new edge', remove('b'), wire('b', 'd')],
  ['two new ids', rename('b', 'x'), rename('b', 'y')],
  ['another tool and a setting of the old one', set('b', { tool: 'x' }), set('b', { value: 2 })],
  [
    'another kind and a setting',
    (flow: FlowFile) => changeNode(flow, 'b', (old) => ({ ...old, kind: 'delay' })),
    set('b', { value: 2 }),
  ],
])('%s clash, and either side can be had whole', (_, mine, theirs) => {
  for (const [side, edit] of [
    ['mine', mine],
    ['theirs', theirs],
  ] as const) {
    const { flow, clashes } = mergeFlows(base, mine(base), theirs(base), side);
    expect(clashes).toEqual(['b']);
    expect(sorted(flow)).toEqual(sorted(edit(base)));
  }
});

test('the other side’s edits and templates follow a renamed node', () => {
  const theirs = [set('b', { value: 1 }), set('c', { value: '{{ b }}' }), wire('b', 'd')];
  const { flow, clashes } = mergeFlows(base, rename('b', 'x')(base), apply(theirs), 'mine');
  expect(clashes).toEqual([]);
  expect(sorted(flow)).toEqual(sorted(apply([...theirs, rename('b', 'x')])));
});

const move =
  (id: string): Edit =>
  (flow) =>
    moveNodes(flow, new Map([[id, { x: 50, y: 50 }]]));

test.each([
  ['moved', [move('b'), wire('a', 'd'), wire('b', 'e')]],
  ['moved and changed', [move('b'), set('b', { other: 1 })]],
])('a renamed node is known although it was also %s', (_, edits) => {
  const [mine, theirs] = [[...edits, rename('b', 'x')], [set('b', { value: 2 })]];
  const { flow, clashes } = mergeFlows(base, apply(mine), apply(theirs), 'mine');
  expect(clashes).toEqual([]);
  expect(sorted(flow)).toEqual(sorted(apply([...theirs, ...mine])));
});

test('a save without an answer is merged from only if the server holds it', () => {
  const sent = add(node('set', 10))(base);
  const later = set('set', { value: 'later' });
  for (const [stored, expected] of [
    [sent, later(sent)],
    [set('a', { value: 1 })(sent), apply([later, set('a', { value: 1 })], sent)],
    [set('a', { value: 1 })(base), apply([later, set('a', { value: 1 })], sent)],
    [add(node('set', 20))(base), apply([add(node('set', 20)), add(node('set', 10, { config: { value: 'later' } }))])],
  ]) {
    const { flow } = mergeFlows(commonBase(base, [sent], stored), later(sent), stored, 'mine');
    expect(sorted(flow)).toEqual(sorted(expected));
  }
});

test('of two new nodes with one id both stay, and undo removes one’s own', () => {
  const [mine, theirs] = [add(node('set', 10))(base), add(node('set', 20))(base)];
  const { flow, renamed } = mergeFlows(base, mine, theirs, 'mine');
  expect(flow.nodes.slice(6).map(({ id, position }) => [id, position?.x])).toEqual([
    ['set_2', 10],
    ['set', 20],
  ]);
  const history = withRenames(withStep(emptyHistory, { from: mine, to: base }, false), renamed);
  expect(travelled(history, 'undo', flow).merged?.flow).toEqual(theirs);
});

test('a step whose setting another has changed since is dropped', () => {
  const history = withStep(emptyHistory, { from: set('b', { value: 1 })(base), to: base }, false);
  expect(travelled(history, 'undo', set('b', { value: 2 })(base))).toMatchObject({
    history: emptyHistory,
    merged: { clashes: ['b'] },
  });
});
