import { equal } from 'node:assert/strict';
import { median } from '../statistics.ts';
import { longestBlock } from './longest-block.ts';
import { elapsedMs, numbers, type Probe, type Reading } from './probe.ts';

const SIZES = [1000, 100_000];
const ROUNDS = 5;
const SHOPS = 100;

const sum = { of: 'sum', field: 'amount' };
const ownList = { with: '{{ input.rows }}', on: [{ field: 'ref', other: 'ref' }] };

/** A step, and how many of `count` rows it leaves. */
const cases: Record<string, [step: object | undefined, leaves: (count: number) => number]> = {
  'No step': [undefined, (count) => count],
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

function rowsOf(count: number): object[] {
  return numbers(count).map((index) => {
    // A step of a prime shuffles the rows.
    const id = (index * 7919) % count;
    return { ref: `ORD${id}`, shop: id % SHOPS, status: id % 2 ? 'paid' : 'open', amount: id / 100, tags: ['a', 'b'] };
  });
}

/** A whole call whose flow has one list step. A last step keeps one count, so that no case pays for storing its result. */
export const lists: Probe = async ({ api, publish, product }) => {
  const readings: Reading[] = [['List step', '1,000 rows, ms', '100,000 rows, ms', 'Longest block, ms']];
  const inputs = SIZES.map(rowsOf);
  for (const [index, [label, [step, leaves]]] of Object.entries(cases).entries()) {
    const steps = [...(step ? [step] : []), { type: 'group', totals: [{ of: 'count' }] }];
    await publish(`list-${index}`, {
      nodes: [
        { id: 'start', kind: 'start', config: {} },
        { id: 'rows', kind: 'list', config: { items: '{{ input.rows }}', steps } },
        { id: 'reply', kind: 'respond', config: { value: '{{ rows.first.count }}' } },
      ],
      edges: [
        { from: 'start', to: 'rows' },
        { from: 'rows', to: 'reply' },
      ],
    });
    const cells: number[] = [];
    let longest = 0;
    for (const rows of inputs) {
      const run = async (): Promise<void> =>
        equal(await api('POST', `/run/list-${index}`, { rows }), leaves(rows.length));
      const { result, blockMs } = await longestBlock(product.url, async () => {
        const times: number[] = [];
        while (times.length < ROUNDS) times.push(await elapsedMs(run));
        return median(times);
      });
      cells.push(result);
      longest = blockMs;
    }
    readings.push([label, ...cells, longest]);
  }
  return readings;
};
