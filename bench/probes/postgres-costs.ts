import { runSql } from '../../packages/store/src/testing/postgres-server.ts';
import { processorMs } from '../process-use.ts';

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

export const costHeadings = [
  'Bridle’s processor ms a run',
  'PostgreSQL’s',
  'Log kB a run',
  'Stored kB a run',
  'Runs a commit',
];

/** What each of `runs` cost between two readings, in the order of `costHeadings`. */
export function costsPerRun(before: Costs, after: Costs, runs: number): number[] {
  const perRun = (cost: keyof Costs): number => (after[cost] - before[cost]) / runs;
  const kilobytes = [perRun('logBytes') / 1000, perRun('storedBytes') / 1000];
  return [perRun('bridleMs'), perRun('postgresMs'), ...kilobytes, 1 / perRun('commits')];
}
