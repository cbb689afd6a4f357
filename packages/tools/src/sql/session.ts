import type { Socket } from 'node:net';
import {
  BridleError,
  type DatabaseSettings,
  type Effect,
  type Json,
  type JsonObject,
  type Statement,
} from '@bridle/flow';
import type { RowCollector } from './row-collector.ts';

/** One call: a statement, and the values of its placeholders for each time that it is run. */
export interface Job {
  statement: Statement;
  runs: Json[][];
  effect: Effect;
  /** The call's timeout. */
  seconds: number;
}

/** `count` is the number of rows that were changed, or else read. */
export type SqlResult = { rows: JsonObject[]; count: number };

/** Runs a prepared job, and gives the number of its rows. It stops early once `signal` is aborted. */
export type Execute = (rows: RowCollector, signal: AbortSignal) => Promise<number>;

/** A signed-in connection to a server. What the server refuses is thrown as a `BridleError`, and nothing else is. */
export interface Session {
  /** Opens the job's transaction and parses its statement, which changes nothing. */
  begin(job: Job): Promise<Execute>;
  commit(): Promise<void>;
  /** True if nothing of the job is left in the database. */
  rollBack(): Promise<boolean>;
  /** Ends any transaction, and drops all else that a statement may have left in the session. */
  reset(): Promise<void>;
  /** Has the server stop the statement that is running, over another socket. */
  cancel(socket: Socket): Promise<void>;
  /** Takes leave of the server. */
  end(): void;
}

export type Login = DatabaseSettings & { password: string };

export interface Driver {
  signIn(socket: Socket, login: Login): Promise<Session>;
  /** Gives `schema`, `table`, `column`, `type`, `key` and `generated`. The schema is null where a query need not name it. */
  columnsQuery: string;
}

/** The server's refusal. `row` is the index in `rows` of the one that it is about. */
export function sqlError(message: string, sqlState: string | undefined, row?: number): BridleError {
  const remedy =
    sqlState === '25006'
      ? ' A read runs in a read-only transaction: if this query is meant to write, set its node’s effect to "write".'
      : '';
  const place = row === undefined ? '' : ` (rows[${row}])`;
  // Lost connections, deadlocks, a lack of resources and restarts may pass.
  const retryable = /^(08|40|53|57P)/.test(sqlState ?? '');
  return new BridleError('sql_error', `The database answered${place}: ${message.replace(/\.?$/, '.')}${remedy}`, {
    delivery: 'answered',
    retryable,
    data: sqlState ? { sqlState } : undefined,
  });
}

/** An ISO 8601 time that says its offset from UTC. */
export function isZonedTime(value: Json | undefined): value is string {
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)$/.test(value);
}
