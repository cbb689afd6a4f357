import { deepEqual, ok } from 'node:assert/strict';
import { writeDocument } from '../../../packages/documents/src/index.ts';
import { inRow } from '../flow-shapes.ts';
import { post } from '../growth.ts';
import { longestBlock } from '../longest-block.ts';
import { elapsedMs, medianMs, numbers, type Reading, type Subject } from '../probe.ts';
import { upload } from './upload.ts';

const PAGE_ROWS = 100_000;

function orders(count: number): Record<string, string | number>[] {
  return numbers(count).map((id) => ({
    order: `A-${id}`,
    customer: `Customer ${(id * 7919) % 5003}`,
    zip: `0${1000 + (id % 9000)}`,
    day: `2030-01-${10 + (id % 20)}`,
    count: id % 12,
    total: (id % 9973) / 4,
  }));
}

const step = (id: string, tool: string, values: object) => ({ id, kind: 'tool', config: { tool, with: values } });

/** Reads a table of any length, a page of rows in each pass. It answers with each page's last order. */
const paging = {
  nodes: [
    { id: 'start', kind: 'start', config: {} },
    {
      id: 'pages',
      kind: 'repeat',
      config: {
        initial: { next: 0 },
        until: 'read.nextOffset == nil',
        result: { next: '{{ read.nextOffset }}', last: '{{ read.rows.last.order }}' },
      },
    },
    {
      ...step('read', 'read_file', {
        file: '{{ input }}',
        as: 'rows',
        offset: '{{ pages.previous.next }}',
        limit: PAGE_ROWS,
      }),
      parent: 'pages',
    },
    { id: 'reply', kind: 'respond', config: { value: '{{ pages.last }}' } },
  ],
  edges: [
    { from: 'start', to: 'pages' },
    { from: 'pages', to: 'reply' },
  ],
};

const converting = inRow(
  [
    step('read', 'read_file', { file: '{{ input.file }}', as: 'rows' }),
    step('write', 'write_file', { name: '{{ input.name }}', rows: '{{ read.rows }}' }),
  ],
  '{{ write.bytes }}',
);

/** Whole runs that read 100,000 rows and a million, and that write 100,000. */
export async function tableRows(subject: Subject): Promise<Reading[]> {
  await subject.publish('rows', paging);
  await subject.publish('convert', converting);
  const readings: Reading[] = [];
  async function time(label: string, times: number, work: () => Promise<void>): Promise<void> {
    const { result, blockMs } = await longestBlock(subject.product.url, () => elapsedMs(work));
    readings.push([label, '', times > 1 ? await medianMs(times, work) : result, '', '', blockMs]);
  }

  for (const count of [100_000, 1_000_000]) {
    const rows = orders(count);
    const label = `${count.toLocaleString('en-US')} rows`;
    for (const name of ['a.csv', 'a.xlsx']) {
      const format = name.slice(2).toUpperCase();
      const file = await upload(subject, name, (await writeDocument({ name, rows }, { owner: 'bench' })).bytes);
      await time(`Reading ${label} of ${format}`, count > PAGE_ROWS ? 1 : 3, async () =>
        deepEqual(JSON.parse(await post(subject, '/run/rows', file)), { next: null, last: `A-${count - 1}` }),
      );
      if (count > PAGE_ROWS) continue;
      await time(`Reading them, and writing them as ${format}`, 3, async () =>
        ok(Number(await post(subject, '/run/convert', { file, name })) > 10 * count),
      );
    }
  }
  return readings;
}
