import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { runIdAt } from '../../packages/flow/src/run/run-id.ts';
import { medianMs, numbers, type Probe, type Reading } from './probe.ts';

const RUNS = 1_000_000;
const FLOWS = 10;
const APART_MILLISECONDS = 10_000;

/** Writes runs' rows alone, which is all that a page of history reads: 2% failed, among 5,000 customers. */
function storeRuns(folder: string): void {
  using database = new DatabaseSync(join(folder, 'bridle.db'), { timeout: 10_000 });
  const flows = database.prepare(`select id, owner from flows where slug like 'flow-%' order by slug`).all();
  const insert = database.prepare(
    `insert into runs (id, owner, definition_id, trigger, flow_id, version, customer, status, summary, credits, tokens,
       failed_calls, started_at, ended_at) values (?, ?, '', 'endpoint', ?, 1, ?, ?, ?, 1, 50, 0, ?, ?)`,
  );
  const first = Date.now() - RUNS * APART_MILLISECONDS;
  database.exec('begin');
  for (let index = 0; index < RUNS; index++) {
    const { id = '', owner = '' } = flows[index % FLOWS] ?? {};
    const at = first + index * APART_MILLISECONDS;
    const status = index % 49 === 0 ? 'failed' : 'succeeded';
    insert.run(`${runIdAt(at)}0`, owner, id, `cus_${index % 4999}`, status, `Where is order ${index}?`, at, at + 5);
  }
  database.exec('commit; pragma wal_checkpoint(truncate)');
}

export const history: Probe = async ({ api, publish, folder }) => {
  for (const index of numbers(FLOWS))
    await publish(`flow-${index}`, { nodes: [{ id: 'start', kind: 'start', config: {} }], edges: [] });
  storeRuns(folder);
  const since = new Date(Date.now() - 30 * 24 * 3600_000).toISOString();
  const pages: [label: string, query: string, found: number][] = [
    ['by flow', 'flow=flow-3', 50],
    ['by flow, status and time', `flow=flow-3&status=failed&since=${since}`, 50],
    ['without replays, as the app asks', 'replays=false', 50],
    ['by dates', `until=${since}&replays=false`, 50],
    ['by customer', 'customer=cus_77', 50],
    ['by text that is common', 'q=order', 50],
    ['by text that is nowhere (one stretch of 20,000)', 'q=nowhere', 0],
  ];
  const readings: Reading[] = [];
  for (const [label, query, found] of pages) {
    const read = async (): Promise<void> =>
      equal((await api<{ items: unknown[] }>('GET', `/api/runs?limit=50&${query}`)).items.length, found);
    readings.push([`A page of a million runs, ${label}, ms`, await medianMs(9, read)]);
  }
  return readings;
};
