import type { Sealer } from '../sealer.ts';
import type { Database } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

/** A workspace's named rows that hold an encrypted value. */
export abstract class Sealed extends Owned {
  protected abstract readonly table: 'providers' | 'secrets' | 'customers' | 'connections';
  protected readonly sealer: Sealer;

  constructor(database: Database, owner: string, sealer: Sealer) {
    super(database, owner);
    this.sealer = sealer;
  }

  async remove(name: string): Promise<void> {
    const rows = this.deleteOwn(this.table).where('name', '=', name);
    if (!(await rows.executeTakeFirst()).numDeletedRows) notFound(this.table.slice(0, -1), name);
  }

  /** A value opens only in its own row, and only while the place that it may be sent to is unchanged. */
  protected place(name: string, destination: string | null): unknown[] {
    return [this.table, this.owner, name, destination];
  }
}
