import type { JournalEntry } from '@bridle/engine';
import type pg from 'pg';
import type { Statement, Writer } from '../writer.ts';
import { openPool, query, withClient } from './connection.ts';
import type { Vacuum } from './vacuum.ts';

/** The journal's inserts have about 40 texts. */
const PREPARED_STATEMENTS = 100;

/** Sends a whole transaction at once, so that it costs one round trip and holds its locks for no longer. */
export class PostgresWriter implements Writer {
  readonly #pool: pg.Pool;
  readonly #vacuum: Vacuum;
  readonly #jobsFor: (entries: readonly JournalEntry[]) => Promise<Statement[]>;
  readonly #names = new Map<string, string>();

  constructor(url: string, vacuum: Vacuum, jobsFor: (entries: readonly JournalEntry[]) => Promise<Statement[]>) {
    this.#pool = openPool(url, { max: 2, pipeline: true } as pg.PoolConfig);
    this.#vacuum = vacuum;
    this.#jobsFor = jobsFor;
  }

  async commit(statements: Statement[], entries: readonly JournalEntry[] = []): Promise<void> {
    const all = [...(await this.#jobsFor(entries)), ...statements];
    // The first failure is the cause. PostgreSQL refuses the statements after it, and turns the commit into a rollback.
    await withClient(this.#pool, (client) => {
      const { stream } = client.connection;
      // One write for all of it.
      stream.cork();
      const sent = [
        query(client, 'begin'),
        ...all.map(({ sql, parameters }) => query(client, sql, parameters, this.#nameOf(sql))),
        query(client, 'commit'),
      ];
      stream.uncork();
      return Promise.all(sent);
    });
  }

  purge(): Promise<void> {
    return this.#vacuum.sweep();
  }

  async close(): Promise<void> {
    await Promise.all([this.#vacuum.close(), this.#pool.end()]);
  }

  /** Only inserts are prepared: a plan that searches a table, made while that was small, would be kept as it grew. */
  #nameOf(sql: string): string | undefined {
    const names = this.#names;
    if (!names.has(sql) && names.size < PREPARED_STATEMENTS && /^insert into "\w+" \([^)]*\) values /.test(sql))
      names.set(sql, `insert_${names.size}`);
    return names.get(sql);
  }
}
