import { foldEvents } from '@bridle/flow';
import { expect, test } from 'vitest';
import { nodeOutcomes } from '../node-outcomes.ts';
import { loopRun } from '../testing/loop-run.ts';
import { timelineRows } from '../timeline/timeline-rows.ts';
import { levelsAround } from './level.ts';
import { flowAtLevel, nodesOf } from './ran-flows.ts';

const run = foldEvents(loopRun({ '/a': 1, '/b': 2, '/c': 3 }));
const node = (id, kind, more = {}) => ({ id, kind, config: {}, ...more });
const ran = {
  flow: {
    nodes: [
      node('loop', 'each'),
      node('lookup', 'flow', { parent: 'loop', config: { flow: 'order' } }),
      node('memo', 'note'),
    ],
    edges: [],
  },
  called: { order: { nodes: [node('fetch', 'tool'), node('lookup', 'set')], edges: [] } },
};

test('a step in a sub-flow in a loop is two levels down, and each level has only its own rows and credits', () => {
  const levels = levelsAround(run.steps, run.steps.get('loop/1/lookup/fetch'));
  const rowsAt = (level) => timelineRows(run, new Set(), level).map(({ id, credits }) => `${id} ${credits}`);
  expect([undefined, ...levels].map(rowsAt)).toEqual([
    ['loop 3', 'reply 0'],
    ['loop/1/lookup 1'],
    ['loop/1/lookup/fetch 1'],
  ]);
});

test('each level draws its own nodes, and a sub-flow’s are not taken for the caller’s', () => {
  const drawn = (within?, inside?) => flowAtLevel(ran, within, inside)?.nodes.map(({ kind }) => kind);
  expect([drawn(), drawn('loop', 'lookup'), drawn('lookup', 'lookup/fetch')]).toEqual([
    ['each', 'flow'],
    ['flow'],
    ['tool', 'set'],
  ]);
  expect(nodesOf(ran, run).get('lookup/fetch')?.kind).toBe('tool');
});

test('a container’s outcome has the credits of all that is inside', () => {
  expect(Object.fromEntries(nodeOutcomes(run))).toMatchObject({
    loop: { calls: 0, credits: 0, toolCredits: 3 },
    lookup: { calls: 0, toolCredits: 3 },
    'lookup/fetch': { credits: 3 },
  });
});
