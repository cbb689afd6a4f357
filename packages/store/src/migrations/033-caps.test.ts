import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { expect, test } from 'vitest';
import { caps } from './033-caps.ts';

test('the grants of 0.1.0 are read from its audit log', async () => {
  const database = new Sqlite(':memory:').exec(`
    create table owners (id); create table reservations (id); create table user (id, email);
    create table audit_log (id, at, actor, owner, action, detail);
    insert into user values ('usr_1', 'admin@example.com');
    insert into audit_log values
      (1, 10, 'usr_1', 'usr_2', 'credits.granted', '1200, for a balance of 1207'),
      (2, 20, 'usr_1', 'usr_1', 'account.invited', 'Member; 7 credits'),
      (3, 30, 'usr_1', 'usr_3', 'credits.granted', '1000000000000, for a balance of 1000000000000')`);
  await caps(new Kysely({ dialect: new SqliteDialect({ database }) }), { serial: 'integer' });
  expect(
    database.prepare('select id, owner, credits, created_by, created_at, taken_back from grants').raw().all(),
  ).toEqual([
    [1, 'usr_2', 1200, 'admin@example.com', 10, null],
    [2, 'usr_3', 1e12, 'admin@example.com', 30, null],
  ]);
});
