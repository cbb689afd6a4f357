import pg from 'pg';
import { storageError, storageUnavailable } from '../storage-errors.ts';
import { withFullVerification } from './url.ts';

const { INT8, NUMERIC, TEXT } = pg.types.builtins;

/** PostgreSQL's text cannot hold NUL, so that is stored as U+FFFF and 0, and U+FFFF itself, a non-character, with 1. */
function escapeText(value: unknown): unknown {
  if (typeof value !== 'string' || !(value.includes('\0') || value.includes('\uffff'))) return value;
  return value.replaceAll('\uffff', '\uffff1').replaceAll('\0', '\uffff0');
}

function unescapeText(text: string): string {
  return text.includes('\uffff') ? text.replaceAll('\uffff0', '\0').replaceAll('\uffff1', '\uffff') : text;
}

const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(NUMERIC, Number);
types.setTypeParser(TEXT, unescapeText);

/** A process that is paused inside a transaction keeps its locks for this long. */
export const STALL_MILLISECONDS = 5000;

/**
 * What Bridle counts on, whatever the server, the database or the role has set. A commit is on disk when it returns, and
 * waits for replicas if it was meant to. Compiling a query that seems costly takes a hundred times as long as running it.
 * None of this is a startup parameter, since PgBouncer refuses those that it does not know.
 */
export const SESSION_SETTINGS = `
  set default_transaction_isolation = 'read committed'; set datestyle = 'ISO, YMD'; set intervalstyle = postgres;
  set timezone = 'UTC'; set standard_conforming_strings = on; set statement_timeout = 0; set lock_timeout = 0; set jit = off;
  set idle_in_transaction_session_timeout = ${STALL_MILLISECONDS};
  select set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false)`;

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: withFullVerification(url),
    application_name: 'bridle',
    types,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
  };
}

/** Any error that PostgreSQL did not send itself is one of the connection. */
export function failed(error: unknown): never {
  throw error instanceof pg.DatabaseError ? storageError(error) : storageUnavailable(error);
}

export function query<Row extends pg.QueryResultRow>(
  client: pg.ClientBase,
  text: string,
  parameters: readonly unknown[] = [],
  preparedAs?: string,
): Promise<pg.QueryResult<Row>> {
  return client.query<Row>({ text, values: parameters.map(escapeText), name: preparedAs }).catch(failed);
}

/** A connection that breaks fails its queries, and that is where it is heard of. */
function ignore(): void {}

/** Sets up a pool's new connection before its first use. pg-boss keeps `onConnect` for itself, so this is a `verify`. */
export function setUpSession(client: pg.PoolClient, done: (error?: Error) => void): void {
  client.on('error', ignore);
  client.query(SESSION_SETTINGS).then(() => done(), done);
}

export function openPool(url: string, options: pg.PoolConfig): pg.Pool {
  return new pg.Pool({ ...connectionOptions(url), verify: setUpSession, ...options } as pg.PoolConfig).on(
    'error',
    ignore,
  );
}

/** Lends a connection. After a failure it is closed, since it may still be in a transaction. */
export async function withClient<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect().catch(failed);
  let isSound = false;
  try {
    const result = await work(client);
    isSound = true;
    return result;
  } finally {
    client.release(!isSound);
  }
}
