import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { expect, test } from 'vitest';
import { toolHistory } from './029-tool-history.ts';

test('a tool’s history from 0.1.0 reads in the studio’s words', async () => {
  const lines = {
    'id (query) class: "ai" → "fixed"': 'id (query): AI-fillable → Fixed',
    'Added city (body) as ai': 'Added city (body) as AI-fillable',
    'id (query) field: nothing → "email"': 'id (query) customer field: nothing → "email"',
    'id (query) schema changed': 'id (query) constraints changed',
    'followRedirects: false → true': 'follow redirects: false → true',
    'Published v1': 'Published v1',
  };
  const database = new Sqlite(':memory:').exec('create table tool_revisions (owner, name, revision, changes)');
  database.prepare("insert into tool_revisions values ('me', 'order', 1, ?)").run(JSON.stringify(Object.keys(lines)));
  await toolHistory(new Kysely({ dialect: new SqliteDialect({ database }) }));
  expect(JSON.parse(database.prepare('select changes from tool_revisions').pluck().get())).toEqual(
    Object.values(lines),
  );
});
