import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase, runSql } from '@bridle/store/testing';
import { expect, inject, test } from 'vitest';
import { createFullKey, resetPassword } from '../../commands/admin.ts';
import { moveToPostgres, rotateMasterKey } from '../../commands/installation.ts';
import { quietly, serve, unpackFixture } from '../../testing/fixture/fixture.ts';

const server = inject('postgres');
const tablesIn = async (url) =>
  (await runSql(url, "select tablename from pg_tables where schemaname = 'public'")).map(({ tablename }) => tablename);

test('a database that is unfit is refused in one line, with nothing made in it', async () => {
  const { place } = unpackFixture();
  const refuses = async (databaseUrl, message) => {
    await expect(serve({ ...place, databaseUrl })).rejects.toMatchObject({
      name: 'BridleError',
      message: expect.stringMatching(message),
    });
    await expect(moveToPostgres(place, databaseUrl, quietly)).rejects.toThrow(message);
  };
  await runSql(server, "create database latin encoding 'LATIN1' template template0");
  await refuses(new URL('latin', server).href, /encoded in LATIN1/);

  const url = await createDatabase(server);
  const asGuest = url.replace('bridle@', 'guest@');
  await runSql(url, 'create role guest login; revoke create on schema public from public');
  await refuses(asGuest, /may not create tables.*OWNER TO guest/);
  await runSql(url, 'grant create on schema public to guest');
  await refuses(asGuest, /may not create the queue’s schema/);
  await runSql(url, 'create table "user" (id integer)');
  await refuses(url, /its table "user"/);
  await runSql(url, 'drop table "user"; create schema first; create table first.kysely_migration (name text)');
  await refuses(url, /already, in the schema first/);
  expect(await tablesIn(url)).toEqual([]);
});

test('a new PostgreSQL neither hides a SQLite installation nor takes its key, and can still be moved into', async () => {
  const { place, email, key } = unpackFixture();
  const databaseUrl = await createDatabase(server);
  const both = { ...place, databaseUrl };
  const keyFile = join(place.folder, 'master.key');
  const masterKey = readFileSync(keyFile, 'utf8');
  await expect(serve(both)).rejects.toThrow('bridle migrate');
  await expect(rotateMasterKey(both, undefined, quietly)).rejects.toThrow('is empty');
  await expect(createFullKey(both, email)).rejects.toThrow('is empty');
  expect(await tablesIn(databaseUrl)).toEqual([]);

  const elsewhere = { folder: join(place.folder, 'elsewhere') };
  await expect(createFullKey(elsewhere, email)).rejects.toThrow('no Bridle database');
  await expect(resetPassword(elsewhere, email, 'a long password')).rejects.toThrow('no Bridle database');
  expect(readdirSync(place.folder)).not.toContain('elsewhere');

  await (await serve({ ...elsewhere, databaseUrl })).stop();
  await expect(rotateMasterKey(both, undefined, quietly)).rejects.toThrow('key of the SQLite installation');
  expect(readFileSync(keyFile, 'utf8')).toBe(masterKey);
  await moveToPostgres(place, databaseUrl, quietly);
  const moved = await serve(both, key);
  expect((await moved.request('GET', '/api/flows')).status).toBe(200);
  await moved.stop();

  writeFileSync(`${keyFile}.until-then`, masterKey);
  writeFileSync(keyFile, 'f'.repeat(64));
  await expect(serve(both)).rejects.toThrow(`${keyFile}.until-then`);
});
