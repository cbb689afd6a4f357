import { BridleError } from '@bridle/flow';
import type pg from 'pg';
import { failed, query, withClient } from './connection.ts';

/** Whether a pooler lends its latest connection or each in turn, this order shows one to move or to be shared. */
const ORDER = [0, 1, 1, 0, 0, 1, 0, 1] as const;

/** Refuses a pooler under which a connection does not keep one session to itself. Messages and locks would be lost in silence. */
export async function assertOwnSessions(pool: pg.Pool, name: string): Promise<void> {
  const backends = [new Set<number>(), new Set<number>()] as const;
  await withClient(pool, async (first) => {
    const second = await pool.connect().catch(failed);
    try {
      for (const which of ORDER) {
        const { rows } = await query<{ pid: number }>(which === 0 ? first : second, 'select pg_backend_pid() as pid');
        for (const { pid } of rows) backends[which].add(pid);
      }
    } finally {
      // A command that needs the database to itself would take it for a server's.
      second.release(true);
    }
  });
  if (backends.every(({ size }) => size === 1) && backends[0].isDisjointFrom(backends[1])) return;
  const detail = `${name} is behind a pooler in transaction or statement mode, and Bridle needs LISTEN and settings that last for a session. Set pool_mode = session for this database, or connect to PostgreSQL directly.`;
  throw new BridleError('unusable_database', detail);
}
