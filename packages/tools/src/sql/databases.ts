import type { Egress } from '@bridle/egress';
import { type Connection, type DatabaseSettings, type Dialect, parseStatement, toBridleError } from '@bridle/flow';
import { Redactor } from '../gate/redactor.ts';
import { Link } from './link.ts';
import { Pool } from './pool.ts';
import { runJob } from './run-job.ts';
import type { Driver, Job, Login, SqlResult } from './session.ts';

const drivers: Record<Dialect, () => Promise<Driver>> = {
  postgres: async () => (await import('./postgres/driver.ts')).postgres,
  mysql: async () => (await import('./mysql/driver.ts')).mysql,
};

const OWN_QUERY_SECONDS = 20;

/** This process's sessions on the users' databases. */
export class Databases {
  readonly #egress: Egress;
  readonly #pools = new Map<string, { pool: Pool; login: string }>();

  constructor(egress: Egress) {
    this.#egress = egress;
  }

  async run(owner: string, connection: Connection, job: Job, signal: AbortSignal): Promise<SqlResult> {
    try {
      return await runJob(this.#poolOf(owner, connection), job, signal);
    } catch (error) {
      const password = {
        reference: `connections.${connection.name}`,
        value: connection.credentials.password ?? '',
        name: 'password',
      };
      throw new Redactor([password]).error(toBridleError(error));
    }
  }

  /** The server's name and version, over a new session. */
  async version(owner: string, connection: Connection): Promise<string> {
    const fresh = new Databases(this.#egress);
    const { rows } = await fresh.#read(owner, connection, 'select version() as version').finally(() => fresh.close());
    return String(rows[0]?.version);
  }

  /** A row for each column that the connection's user may see. */
  async columns(owner: string, connection: Connection): Promise<SqlResult['rows']> {
    const { columnsQuery } = await drivers[connection.connector as Dialect]();
    return (await this.#read(owner, connection, columnsQuery)).rows;
  }

  close(): void {
    for (const { pool } of this.#pools.values()) pool.close();
  }

  #read(owner: string, connection: Connection, sql: string): Promise<SqlResult> {
    const statement = parseStatement(sql, connection.connector as Dialect);
    const job: Job = { statement, runs: [[]], effect: 'read', seconds: OWN_QUERY_SECONDS };
    return this.run(owner, connection, job, AbortSignal.timeout(OWN_QUERY_SECONDS * 1000));
  }

  #poolOf(owner: string, { name, connector, settings, credentials }: Connection): Pool {
    const login: Login = { ...(settings as DatabaseSettings), password: credentials.password ?? '' };
    const [key, text] = [`${owner}/${name}`, JSON.stringify([connector, login])];
    const known = this.#pools.get(key);
    if (known?.login === text) return known.pool;
    known?.pool.close();
    const pool: Pool = new Pool(
      async (signal) => Link.open(this.#egress, await drivers[connector as Dialect](), login, signal),
      () => this.#pools.get(key)?.pool === pool && this.#pools.delete(key),
    );
    this.#pools.set(key, { pool, login: text });
    return pool;
  }
}
