import pg from 'pg';
import { storageError, storageUnavailable } from '../storage-errors.ts';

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

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: 'bridle',
    types,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    idle_in_transaction_session_timeout: STALL_MILLISECONDS,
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

export function openPool(url: string, options: pg.PoolConfig): pg.Pool {
  return new pg.Pool({ ...connectionOptions(url), ...options })
    .on('error', ignore)
    .on('connect', (client) => client.on('error', ignore));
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
