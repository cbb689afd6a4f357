import { BridleError } from '@bridle/flow';
import type { DeleteQueryBuilder, DeleteResult, SelectQueryBuilder, UpdateQueryBuilder, UpdateResult } from 'kysely';
import type { Database, Tables } from '../tables.ts';

/** Kysely cannot type a query on a table that is a type parameter, so `Owned` builds its own as if on `flows`. */
type OwnedTable = { [Table in keyof Tables]: Tables[Table] extends { owner: string } ? Table : never }[keyof Tables];

/** One account's part of a table. Every query in a subclass names the owner, so no route can forget to. */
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

  protected updateOwn<Table extends OwnedTable>(table: Table): UpdateQueryBuilder<Tables, Table, Table, UpdateResult> {
    return this.database.updateTable(table as 'flows').where('owner', '=', this.owner) as never;
  }

  protected deleteOwn<Table extends OwnedTable>(table: Table): DeleteQueryBuilder<Tables, Table, DeleteResult> {
    return this.database.deleteFrom(table as 'flows').where('owner', '=', this.owner) as never;
  }
}

/** What belongs to another account is not there either. */
export function notFound(what: string, name: string | number): never {
  throw new BridleError('not_found', `There is no ${what} "${name}".`);
}
