import type { Connection } from '@bridle/flow';
import type { StoredConnection } from '@bridle/store';
import type { Scope } from '../../../platform/http/handler.ts';

/** What the server does for one connector. */
export interface ServerConnector<Fields> {
  /** Checks what a person gave. Without `credentials`, the stored ones stay if the destination does. */
  read(fields: Fields): Pick<StoredConnection, 'settings' | 'destination'> & {
    credentials: Connection['credentials'] | undefined;
    /** Where it leads, for the audit log. */
    summary: string;
  };
  /** Signs in, and says what it reached. It throws a `BridleError` that names what is wrong. */
  test(scope: Scope, connection: Connection): Promise<string>;
}
