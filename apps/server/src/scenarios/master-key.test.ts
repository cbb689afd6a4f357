import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '@bridle/store';
import { sealedColumns } from '@bridle/store/installation';
import { runSql, sql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { addUser } from '../commands/admin.ts';
import { backUp, finishRestore, moveToPostgres, restore, rotateMasterKey } from '../commands/installation.ts';
import {
  expectWhole,
  installFixture,
  quietly,
  secretsIn,
  serve,
  signIn,
  temporaryFolder,
} from '../testing/fixture/fixture.ts';
import { onPostgres } from '../testing/harness.ts';

const OTHER_KEY = 'another key, of thirty-two characters or more';
const keyOf = ({ folder }) => readFileSync(join(folder, 'master.key'), 'utf8').trim();

/** By column, every stored value that says that it is encrypted, or looks it. */
async function ciphertextIn(place) {
  const database = await openDatabase(place);
  const found = {};
  for (const { name: table, schema } of await database.introspection.getTables()) {
    if (schema === 'pgboss') continue;
    for (const [column, value] of (await database.selectFrom(table).selectAll().execute()).flatMap(Object.entries)) {
      const looksSealed = /^(?!\w+$)[A-Za-z\d+/]{40,}={0,2}$/.test(value);
      if (value !== null && (looksSealed || column.startsWith('sealed_')))
        found[`${table}.${column}`] = [...(found[`${table}.${column}`] ?? []), value];
    }
  }
  const declared = (await database.introspection.getTables()).flatMap(({ name, columns }) =>
    columns.filter((column) => column.name.startsWith('sealed_')).map((column) => `${name}.${column.name}`),
  );
  await database.destroy();
  return { columns: [...new Set([...declared, ...Object.keys(found)])].sort(), values: Object.values(found).flat() };
}

async function storedBytes({ folder, databaseUrl }) {
  if (!databaseUrl) {
    const files = readdirSync(folder).filter((name) => name.startsWith('bridle.db'));
    return files.map((name) => readFileSync(join(folder, name), 'latin1')).join('');
  }
  await runSql(databaseUrl, 'checkpoint');
  const files =
    'select pg_read_binary_file(pg_relation_filepath(name::regclass)) as bytes from unnest($1::text[]) as name';
  const rows = await runSql(databaseUrl, files, [Object.keys(sealedColumns)]);
  return rows.map(({ bytes }) => bytes.toString('latin1')).join('');
}

test('a rotation leaves no old ciphertext and no session, and all else as it was', async () => {
  const fixture = await installFixture();
  const { place, email } = fixture;
  const before = await ciphertextIn(place);
  const listed = Object.entries(sealedColumns).flatMap(([table, columns]) =>
    Object.keys(columns).map((name) => `${table}.${name}`),
  );
  expect(before.columns).toEqual(listed.sort());
  const lingering = async () => {
    const bytes = await storedBytes(place);
    return before.values.filter((value) => bytes.includes(value));
  };
  expect(await lingering()).toEqual(before.values);

  const running = await serve(place, fixture.key);
  const isSignedIn = await signIn(fixture, running);
  expect(await isSignedIn(running)).toBe(true);
  await expect(rotateMasterKey(place, undefined, quietly)).rejects.toThrow(/is using .* Stop/);
  await running.stop();

  // The server has stored what it read of the clock.
  const sealed = (await ciphertextIn(place)).values.length;
  const { values, formerKeyFile } = await rotateMasterKey(place, undefined, quietly);
  expect([values, readFileSync(formerKeyFile, 'utf8').trim()]).toEqual([sealed, fixture.masterKey]);
  expect(await lingering()).toEqual([]);
  expect(await secretsIn(place, keyOf(place), email)).toEqual(fixture.secrets);
  await expect(serve({ ...place, masterKey: fixture.masterKey })).rejects.toThrow(
    /BRIDLE_MASTER_KEY is not the master key/,
  );
  const user = await serve(place, fixture.key);
  expect(await isSignedIn(user)).toBe(false);
  await expectWhole(fixture, user, ['/api/audit']);
});

test('wherever a rotation stops, the next start finds the key that opens everything', async () => {
  const { place, email, secrets, masterKey } = await installFixture();
  for (const moment of ['Encrypting customers', 'Committing', 'Finishing']) {
    const stop = (doing) => {
      if (doing.startsWith(moment)) throw new Error('Stopped');
    };
    await expect(rotateMasterKey(place, undefined, stop)).rejects.toThrow('Stopped');
    await (await serve(place)).stop();
    expect(await secretsIn(place, keyOf(place), email)).toEqual(secrets);
    expect(keyOf(place) === masterKey, moment).toBe(moment !== 'Finishing');
  }
});

test('a key from the environment is rotated to a given one; a wrong or missing key is never replaced', async () => {
  const { place, email, secrets, masterKey } = await installFixture();
  const path = join(place.folder, 'master.key');
  writeFileSync(path, OTHER_KEY);
  await expect(serve(place)).rejects.toThrow(`${path} is not the master key`);
  await expect(rotateMasterKey(place, undefined, quietly)).rejects.toThrow('is not the master key');
  expect(keyOf(place)).toBe(OTHER_KEY);
  rmSync(path);
  await expect(serve(place)).rejects.toThrow('The master key is missing');

  const rotate = (wanted) => rotateMasterKey({ ...place, masterKey }, wanted, quietly);
  await expect(rotate(undefined)).rejects.toThrow('pass it in BRIDLE_NEW_MASTER_KEY');
  await expect(rotate('short')).rejects.toThrow('32 random characters');
  await expect(rotate(masterKey)).rejects.toThrow('the one in use');
  await rotate(` ${OTHER_KEY}\n`);
  expect([await secretsIn(place, OTHER_KEY, email), existsSync(path)]).toEqual([secrets, false]);
});

test('every command refuses a database from a newer version, and leaves it as it is', async () => {
  const { place } = await installFixture();
  const database = await openDatabase(place);
  await sql`insert into kysely_migration values ('999-later', '2300-01-01T00:00:00.000Z')`.execute(database);
  await database.destroy();
  const before = await storedBytes(place);
  const other = temporaryFolder();
  const commands = [
    () => serve(place),
    () => addUser(place, { email: 'new@example.com', password: 'a long password', admin: false, credits: null }),
    () => rotateMasterKey(place, undefined, quietly),
    ...(onPostgres
      ? [() => finishRestore(place, quietly)]
      : [
          () => backUp(place, join(other, 'backup.db'), quietly),
          () => restore({ folder: other }, join(place.folder, 'bridle.db'), {}, quietly),
          () => moveToPostgres(place, 'postgres:///never-reached', quietly),
        ]),
  ];
  for (const command of commands) await expect(command()).rejects.toMatchObject({ code: 'newer_database' });
  expect((await storedBytes(place)) === before).toBe(true);
});
