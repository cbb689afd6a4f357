import { equal, fail } from 'node:assert/strict';
import type { Json } from '../../packages/flow/src/json/json.ts';
import { planStep, runListStep } from '../../packages/flow/src/lists/index.ts';
import { listStep } from '../../packages/flow/src/lists/steps.ts';
import { runAtOnce } from '../../packages/flow/src/yielding.ts';
import { median } from '../statistics.ts';
import { longestBlock } from './longest-block.ts';
import { medianMs, numbers, type Probe, type Reading } from './probe.ts';

const ROUNDS = 5;
const SHOPS = 100;

const counting = { type: 'group', totals: [{ of: 'count' }] };
const sum = { of: 'sum', field: 'amount' };
const ownList = { with: '{{ input.rows }}', on: [{ field: 'ref', other: 'ref' }] };

/** A step, and how many of `count` rows it leaves. */
const cases: Record<string, [step: object, leaves: (count: number) => number]> = {
  Filter: [{ type: 'filter', where: 'item.status == "paid" and item.amount >= 0' }, (count) => count / 2],
  'Sort by an amount': [{ type: 'sort', by: [{ field: 'amount' }] }, (count) => count],
  'Sort by a text': [{ type: 'sort', by: [{ field: 'ref' }] }, (count) => count],
  Limit: [{ type: 'limit', count: 10 }, () => 10],
  'Remove duplicates': [{ type: 'unique', by: [{ field: 'ref' }] }, (count) => count],
  'Pick fields': [{ type: 'pick', fields: [{ field: 'ref' }, { field: 'amount' }] }, (count) => count],
  'Rename a field': [{ type: 'rename', fields: [{ field: 'ref', as: 'order' }] }, (count) => count],
  'Add a field': [{ type: 'set', as: 'gross', value: '{{ item.amount | times: 1.19 }}' }, (count) => count],
  'Split out': [{ type: 'split', field: 'tags', fields: [{ field: 'ref' }] }, (count) => 2 * count],
  'Group and sum': [{ type: 'group', by: [{ field: 'shop' }], totals: [sum] }, () => SHOPS],
  Batch: [{ type: 'batch', size: 100 }, (count) => count / 100],
  'Join as many rows': [{ type: 'join', ...ownList, as: 'match' }, (count) => count],
  'Compare with as many rows': [{ type: 'compare', ...ownList }, () => 0],
};

function rowsOf(count: number): Json[] {
  return numbers(count).map((index) => {
    // A step of a prime shuffles the rows.
    const id = (index * 7919) % count;
    return { ref: `ORD${id}`, shop: id % SHOPS, status: id % 2 ? 'paid' : 'open', amount: id / 100, tags: ['a', 'b'] };
  });
}

function processorMs(step: object, rows: Json[], leaves: number, repeats: number): number {
  const planned = planStep(listStep.parse(step), [], { template: (compile) => compile(), error: (code) => fail(code) });
  const scope = { values: { input: { rows } }, now: 0 };
  const spent = (): number => Object.values(process.threadCpuUsage()).reduce((sum, part) => sum + part / 1000, 0);
  const start = spent();
  for (let count = 0; count < repeats; count++)
    equal(runAtOnce(runListStep(planned, 0, rows, [], scope)).length, leaves);
  return (spent() - start) / repeats;
}

/** Each step alone, and then a whole call that sends the rows to a flow with that step and gets back their count. */
export const lists: Probe = async ({ api, publish, product }) => {
  const readings: Reading[] = [
    [
      'List step',
      '1,000 rows, processor ms',
      '100,000 rows, processor ms',
      'A call with 100,000, ms',
      'Longest block, ms',
    ],
  ];
  const [few, many] = [rowsOf(1000), rowsOf(100_000)];
  for (const [index, [label, [step, leaves]]] of Object.entries(cases).entries()) {
    await publish(`list-${index}`, {
      nodes: [
        { id: 'start', kind: 'start', config: {} },
        { id: 'rows', kind: 'list', config: { items: '{{ input.rows }}', steps: [step, counting] } },
        { id: 'reply', kind: 'respond', config: { value: '{{ rows.first.count }}' } },
      ],
      edges: [
        { from: 'start', to: 'rows' },
        { from: 'rows', to: 'reply' },
      ],
    });
    const alone = (rows: Json[], repeats: number): number =>
      median(numbers(ROUNDS).map(() => processorMs(step, rows, leaves(rows.length), repeats)));
    const times = [alone(few, 50), alone(many, 1)];
    const call = async (): Promise<void> =>
      equal(await api('POST', `/run/list-${index}`, { rows: many }), leaves(many.length));
    const { result, blockMs } = await longestBlock(product.url, () => medianMs(3, call));
    readings.push([label, ...times, result, blockMs]);
  }
  return readings;
};
