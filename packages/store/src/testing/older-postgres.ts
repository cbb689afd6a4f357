import type { Kysely } from 'kysely';
import { Migrator } from 'kysely/migration';
import { copyTables } from '../installation/copy-tables.ts';
import * as steps from '../migrations/steps.ts';
import { openPool } from '../postgres/connection.ts';
import { columnTypes, databaseOn } from '../postgres/postgres.ts';
import { connect } from '../sqlite/connection.ts';

/** Fills an empty PostgreSQL database as a Bridle left it whose last migration was `upTo`, from a SQLite no newer. */
export async function fillAsOf(url: string, folder: string, upTo: string): Promise<void> {
  const source = connect(folder);
  const db = databaseOn(openPool(url, { max: 1 }));
  const migrations = Object.fromEntries(
    Object.entries(steps).map(([name, step]) => [name, { up: (each: Kysely<unknown>) => step(each, columnTypes) }]),
  );
  async function migrateTo(name: string): Promise<void> {
    const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateTo(name);
    if (error) throw error;
  }
  try {
    await migrateTo(source.prepare('select max(name) from kysely_migration').pluck().get() as string);
    await copyTables(source, db, () => undefined);
    await migrateTo(upTo);
  } finally {
    source.close();
    await db.destroy();
  }
}
