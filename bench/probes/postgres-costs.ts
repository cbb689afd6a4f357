import { runSql } from '../../packages/store/src/testing/index.ts';
import { processorMs } from '../process-use.ts';
import type { Reading } from './probe.ts';

/** What a PostgreSQL server and Bridle's processes have used so far. */
export interface Costs {
  bridleMs: number;
  postgresMs: number;
  logBytes: number;
  storedBytes: number;
  commits: number;
}

export async function readCosts(url: string, bridlePids: number[]): Promise<Costs> {
  const [row] = await runSql(
    url,
    `select pg_current_wal_insert_lsn() - '0/0' as log, pg_database_size(current_database()) as stored,
       pg_current_xact_id() as commits, split_part(pg_read_file('postmaster.pid'), E'\\n', 1) as pid`,
  );
  return {
    bridleMs: bridlePids.reduce((sum, pid) => sum + processorMs(pid), 0),
    postgresMs: processorMs(Number(row?.pid)),
    logBytes: Number(row?.log),
    storedBytes: Number(row?.stored),
    commits: Number(row?.commits),
  };
}

/** What each of `runs` cost, between two readings. */
export function costsPerRun(name: string, before: Costs, after: Costs, runs: number): Reading[] {
  const perRun = (cost: keyof Costs): number => (after[cost] - before[cost]) / runs;
  return [
    [`${name}: Bridle’s processor time a run, ms`, perRun('bridleMs')],
    [`${name}: PostgreSQL’s processor time a run, ms`, perRun('postgresMs')],
    [`${name}: log written a run, kB`, perRun('logBytes') / 1000],
    [`${name}: stored a run, kB`, perRun('storedBytes') / 1000],
    [`${name}: runs a commit`, 1 / perRun('commits')],
  ];
}
