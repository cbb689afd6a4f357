import { BridleError } from '@bridle/flow';
import type {
  DeleteQueryBuilder,
  DeleteResult,
  Insertable,
  SelectQueryBuilder,
  UpdateQueryBuilder,
  UpdateResult,
} from 'kysely';
import type { Database, Tables } from '../tables.ts';

/** Kysely cannot type a query on a table that is a type parameter, so `Owned` builds its own as if on `flows`. */
type OwnedTable = { [Table in keyof Tables]: Tables[Table] extends { owner: string } ? Table : never }[keyof Tables];

type NewRow<Table extends OwnedTable> = Omit<Insertable<Tables[Table]>, 'owner'>;

/** One workspace's part of a table. Every query in a subclass names the owner, so no route can forget to. */
export abstract class Owned {
  protected readonly database: Database;
  protected readonly owner: string;

  constructor(database: Database, owner: string) {
    this.database = database;
    this.owner = owner;
  }

  protected selectOwn<Table extends OwnedTable>(table: Table): SelectQueryBuilder<Tables, Table, object> {
    return this.database.selectFrom(table as 'flows').where(`${table as 'flows'}.owner`, '=', this.owner) as never;
  }

  /** False if a row has its key already, which is then left as it is. */
  protected async insertOwn<Table extends OwnedTable>(table: Table, row: NewRow<Table>): Promise<boolean> {
    const insert = this.database.insertInto(table as 'flows').values({ ...row, owner: this.owner } as never);
    const result = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirst();
    return Boolean(result.numInsertedOrUpdatedRows);
  }

  /** Inserts a row, or sets `columns` in the one that has this key. The table's key must be the owner and `key`. */
  protected async upsertOwn<Table extends OwnedTable, Key extends keyof NewRow<Table>>(
    table: Table,
    key: Pick<NewRow<Table>, Key>,
    columns: Omit<NewRow<Table>, Key>,
  ): Promise<void> {
    await this.database
      .insertInto(table as 'flows')
      .values({ ...key, ...columns, owner: this.owner } as never)
      .onConflict((conflict) => conflict.columns(['owner', ...Object.keys(key)] as never).doUpdateSet(columns as never))
      .execute();
  }

  protected updateOwn<Table extends OwnedTable>(table: Table): UpdateQueryBuilder<Tables, Table, Table, UpdateResult> {
    return this.database.updateTable(table as 'flows').where('owner', '=', this.owner) as never;
  }

  protected deleteOwn<Table extends OwnedTable>(table: Table): DeleteQueryBuilder<Tables, Table, DeleteResult> {
    return this.database.deleteFrom(table as 'flows').where('owner', '=', this.owner) as never;
  }
}

/** What belongs to another workspace is not there either. */
export function notFound(what: string, name: string | number): never {
  throw new BridleError('not_found', `There is no ${what} "${name}".`);
}
