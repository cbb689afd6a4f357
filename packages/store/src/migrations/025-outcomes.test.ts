import { ERASED } from '@bridle/flow';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { expect, test } from 'vitest';
import { outcomes } from './025-outcomes.ts';

test('runs that 0.1.0 erased are still known as erased, and no other run changes', async () => {
  const database = new Sqlite(':memory:').exec(`
    create table approvals (id text);
    create table runs (id text, summary text);
    create table run_events (run_id text, events text);
    insert into runs values ('erased', 'Erased with its customer.'), ('kept', 'Hello');
    insert into run_events select id, '["Erased with its customer."]' from runs`);
  await outcomes(new Kysely({ dialect: new SqliteDialect({ database }) }));
  expect(database.prepare('select summary, events from runs join run_events on run_id = id').raw().all()).toEqual([
    [ERASED, JSON.stringify([ERASED])],
    ['Hello', '["Erased with its customer."]'],
  ]);
});
