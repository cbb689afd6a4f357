import { deepEqual, rejects } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eachFlow, elapsedMs, medianMs, numbers, type Probe, type Reading } from './probe.ts';

const ENDLESS_RUNS = 8;

function codeFlow(source: string, timeout?: number): object {
  return {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'step', kind: 'code', config: { with: { rows: '{{ input }}' }, source, timeout } },
      { id: 'reply', kind: 'respond', config: { value: '{{ step }}' } },
    ],
    edges: [
      { from: 'start', to: 'step' },
      { from: 'step', to: 'reply' },
    ],
  };
}

/** Each gives the number of rows. */
const jobs: Record<string, string> = {
  'Reshaping and grouping':
    'return Object.values(Object.groupBy(rows.map((row) => ({ ...row, day: row.id % 7 })), (row) => row.day)).flat().length;',
  'Adding up with `Decimal.sum`': 'return Decimal.sum(rows.map((row) => row.price)).times(4);',
  'Formatting with `Intl`':
    "return rows.map((row) => row.price.toLocaleString('de')).filter((text) => text === '0,25').length;",
  'Sorting with `localeCompare`': 'return rows.sort((a, b) => a.name.localeCompare(b.name)).length;',
};

export const javascript: Probe = async ({ api, publish }) => {
  const call = async (slug: string, input: unknown, answer: unknown): Promise<void> =>
    deepEqual(await api('POST', `/run/${slug}`, input), answer);
  await publish('quick', codeFlow('return 1;'));
  const quick = (): Promise<void> => call('quick', [], 1);
  const readings: Reading[] = [
    ['The first call, which starts a thread, ms', await elapsedMs(quick)],
    ['A quick call, ms', await medianMs(200, quick)],
  ];

  await publish('endless', codeFlow('for (;;);', 3));
  const endless = numbers(ENDLESS_RUNS).map(() => rejects(call('endless', [], null), /timeout/));
  await sleep(2000);
  readings.push([`The same beside ${ENDLESS_RUNS} endless loops, ms`, await medianMs(200, quick)]);
  await Promise.all(endless);

  await publish(
    'each',
    eachFlow({ kind: 'code', config: { with: { n: '{{ loop.item }}' }, source: 'return 2 * n;' } }),
  );
  const loop = (): Promise<void> => call('each', numbers(1000), { size: 1000, last: 1998 });
  readings.push(['An `each` of 1,000 calls, ms', await medianMs(3, loop)]);

  for (const [index, [label, source]] of Object.entries(jobs).entries()) {
    await publish(`job-${index}`, codeFlow(source));
    for (const size of [500, 50_000]) {
      const rows = numbers(size).map((id) => ({ id, name: `Näme ${(id * 7919) % size}`, price: 0.25, note: null }));
      const run = (): Promise<void> => call(`job-${index}`, rows, size);
      readings.push([`${label}, ${size.toLocaleString('en-US')} rows, ms`, await medianMs(3, run)]);
    }
  }
  return readings;
};
