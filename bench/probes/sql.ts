import { deepEqual, equal } from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { connectionTo, databaseServers } from '../../apps/server/src/testing/database-servers.ts';
import { longestBlock } from './longest-block.ts';
import { elapsedMs, medianMs, numbers, type Probe, type Reading, type Subject, startSubject } from './probe.ts';

const CALLERS = 32;
const CALLS = 2000;

/** A flow that runs the query on its input, and answers with the count of rows. */
function flowOf(query: string, given: 'params' | 'rows'): object {
  return {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'step', kind: 'tool', config: { tool: 'sql', connection: 'db', with: { query, [given]: '{{ input }}' } } },
      { id: 'reply', kind: 'respond', config: { value: '{{ step.count }}' } },
    ],
    edges: [
      { from: 'start', to: 'step' },
      { from: 'step', to: 'reply' },
    ],
  };
}

async function measure({ api, publish, product }: Subject): Promise<Map<string, number>> {
  const figures = new Map<string, number>();
  const query = 'create table orders (id int primary key, email varchar(80), total decimal(12,2), note text)';
  await api('POST', '/api/tools/sql/test', { connection: 'db', arguments: { query } });
  await publish('write', flowOf('insert into orders values (:id, :email, :total, :note)', 'rows'));
  await publish('read', flowOf('select * from orders where id >= :first and id < :end', 'params'));
  let next = 0;
  const row = (): object => ({ id: next, email: `person${next}@example.com`, total: 19.99, note: `Order ${next++}` });
  const write = async (count: number): Promise<void> =>
    equal(await api('POST', '/run/write', numbers(count).map(row)), count);
  const read = async (count: number): Promise<void> => {
    const first = Math.floor(Math.random() * (next - count));
    deepEqual(await api('POST', '/run/read', { first, end: first + count }), count);
  };
  await publish('nothing', { nodes: [{ id: 'start', kind: 'start', config: {} }], edges: [] });
  figures.set('A run without one, for comparison, ms', await medianMs(500, () => api('POST', '/run/nothing', {})));
  let blockMs = 0;
  for (const [verb, call] of [
    ['Write', write],
    ['Read', read],
  ] as const) {
    figures.set(`${verb} 1 row, ms`, await medianMs(500, () => call(1)));
    figures.set(`${verb} 1,000 rows, ms`, await medianMs(9, () => call(1000)));
    const large = await longestBlock(product.url, () => medianMs(3, () => call(100_000)));
    figures.set(`${verb} 100,000 rows, ms`, large.result);
    blockMs = Math.max(blockMs, large.blockMs);
  }
  const inTurn = async (): Promise<void> => {
    for (let count = 0; count < CALLS / CALLERS; count++) await read(1);
  };
  const allMs = await elapsedMs(() => Promise.all(numbers(CALLERS).map(inTurn)));
  return figures
    .set('Longest block meanwhile, ms', blockMs)
    .set(`Reads of 1 row from ${CALLERS} callers, a second`, (Math.ceil(CALLS / CALLERS) * CALLERS * 1000) / allMs);
}

/** Whole runs with one query, on each server that is installed. */
export const sql: Probe = async ({ folder, standInUrl }) => {
  const measured = new Map<string, Map<string, number>>();
  for (const [name, start] of Object.entries(databaseServers)) {
    if (!start) continue;
    const server = await start();
    const subject = await startSubject(mkdtempSync(join(folder, 'case-')), standInUrl, {
      BRIDLE_ALLOW_HOSTS: `127.0.0.1:${server.port}`,
    });
    await subject.api('PUT', '/api/connections/db', connectionTo(server));
    measured.set(name, await measure(subject).finally(() => subject.product.stop().finally(server.close)));
  }
  const all = [...measured.values()];
  const rows = [...(all[0]?.keys() ?? [])].map(
    (label): Reading => [label, ...all.map((each) => each.get(label) as number)],
  );
  return [['A run with one query', ...measured.keys()], ...rows];
};
