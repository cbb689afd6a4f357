import { BridleError } from '@bridle/flow';
import type { Database } from '../tables.ts';

/** One account's part of a table. Every query in a subclass names the owner, so no route can forget to. */
export abstract class Owned {
  protected readonly database: Database;
  protected readonly owner: string;

  constructor(database: Database, owner: string) {
    this.database = database;
    this.owner = owner;
  }
}

/** What belongs to another account is not there either. */
export function notFound(what: string, name: string | number): never {
  throw new BridleError('not_found', `There is no ${what} "${name}".`);
}
