import { BridleError } from '@bridle/flow';

/** SQLite's codes, PostgreSQL's classes for connections, resources, operators and the system, and the network's. */
const outage = /^(SQLITE_(FULL|IOERR|BUSY|READONLY|CANTOPEN|NOMEM)|08|53|57|58|25P03|25006|E[A-Z_]{3,}$)/;
/** A constraint, or a deadlock. */
const conflict = /^(SQLITE_CONSTRAINT|23|40)/;

export function storageUnavailable(cause: unknown): BridleError {
  const detail = 'The database is full or cannot be reached. Try again shortly; the server’s log has the cause.';
  return new BridleError('storage_unavailable', detail, { cause, retryable: false, retryAfter: 5 });
}

/** A database's error in Bridle's terms, unless it is a fault in the query. */
export function storageError(error: unknown): unknown {
  const { code = '' } = error as { code?: string };
  if (outage.test(code)) return storageUnavailable(error);
  if (!conflict.test(code)) return error;
  return new BridleError('conflict', 'Another request changed this at the same moment. Try again.', { cause: error });
}
