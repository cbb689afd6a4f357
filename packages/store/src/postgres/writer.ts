import type { JournalEntry } from '@bridle/engine';
import type pg from 'pg';
import type { Statement, Writer } from '../journal.ts';
import { openPool, query, withClient } from './connection.ts';

/** Sends a whole transaction at once, so that it costs one round trip and holds its locks for no longer. */
export class PostgresWriter implements Writer {
  readonly #pool: pg.Pool;
  readonly #jobsFor: (entries: readonly JournalEntry[]) => Promise<Statement[]>;

  constructor(url: string, jobsFor: (entries: readonly JournalEntry[]) => Promise<Statement[]>) {
    this.#pool = openPool(url, { max: 2, pipeline: true } as pg.PoolConfig);
    this.#jobsFor = jobsFor;
  }

  async commit(statements: Statement[], entries: readonly JournalEntry[] = []): Promise<void> {
    const all = [...(await this.#jobsFor(entries)), ...statements];
    // The first failure is the cause. PostgreSQL refuses the statements after it, and turns the commit into a rollback.
    await withClient(this.#pool, (client) =>
      Promise.all([
        query(client, 'begin'),
        ...all.map(({ sql, parameters }) => query(client, sql, parameters)),
        query(client, 'commit'),
      ]),
    );
  }

  /** PostgreSQL's own vacuum does that. */
  async purge(): Promise<void> {}

  close(): Promise<void> {
    return this.#pool.end();
  }
}
