import { openDatabase } from '@bridle/store';
import { runSql, writeSqlite } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { createFullKey } from '../commands/admin.ts';
import { eventually } from '../testing/api-user.ts';
import {
  expectToFinish,
  expectWhole,
  fixtureVersions,
  installFixture,
  secretsIn,
  serve,
  setClock,
  unpackFixture,
} from '../testing/fixture/fixture.ts';

test.each(fixtureVersions())('what version %s stored opens whole, and goes on', async (version) => {
  const fixture = await installFixture(version);
  const { place, runs } = fixture;
  expect(await secretsIn(place, fixture.masterKey, fixture.email)).toEqual(fixture.secrets);
  const user = await serve(place, fixture.key);
  await expectWhole(fixture, user);
  await expectToFinish(user, runs.waiting);
  const again = await user.call('own-tools', {}, { 'bridle-customer': 'mine', 'idempotency-key': 'first' });
  expect(again.run).toBe(runs.succeeded);

  // Its new ledger entries, approval and audit entries also need the sequences to go on from the old rows.
  await user.ok('PUT', '/api/flow-imports/from-file', fixture.flow);
  await user.ok('POST', '/api/flows/from-file/publish', { acceptFindings: 'It is the fixture' });
  await expectToFinish(user, (await user.call('from-file')).run);
  await user.stop();

  setClock(Date.now() + 25 * 3_600_000);
  // PostgreSQL's clock cannot be set.
  if (place.databaseUrl)
    await runSql(
      place.databaseUrl,
      "update pgboss.job set start_after = now() where name = 'runs' and data->>'id' = $1",
      [runs.sleeping],
    );
  const nextDay = await serve(place, fixture.key);
  await nextDay.until(runs.sleeping, 'succeeded');
  await eventually(async () => {
    const { items } = await nextDay.ok('GET', '/api/runs?flow=triggered');
    expect(items).toContainEqual(expect.objectContaining({ trigger: 'schedule', status: 'succeeded' }));
  });
});

test('the runs of 0.1.0 are found by their input, and know their waits and their retries', async () => {
  const { place, runs, key } = unpackFixture('0.1.0');
  writeSqlite(
    place.folder,
    `insert into idempotency_keys
     select flow_id, ' retry ' || id, '', '${runs.succeeded}', started_at, started_at from runs where id = '${runs.failed}'`,
  );
  const user = await serve(place, key);
  const { input } = await user.read(runs.failed);
  const { items: found } = await user.ok('GET', `/api/runs?q=${encodeURIComponent(input.text)}`);
  expect(found).toMatchObject([{ id: runs.failed, retriedAs: runs.succeeded }]);
  expect(found[0].summary).not.toContain(input.text);
  // It has waited for three minutes.
  expect((await user.read(runs.waiting)).workingMs).toBeLessThan(1000);
  const { items: decided } = await user.ok('GET', '/api/approvals?status=decided');
  expect(decided.map(({ filled }) => filled)).toEqual([[['name'], ['content']], [['text']]]);
  expect(await user.approvals(runs.waiting)).toMatchObject([{ filled: null }]);
});

test('a conversation that a limited key had under 0.1.0 stays that key’s', async () => {
  const { place, runs } = unpackFixture('0.1.0');
  writeSqlite(
    place.folder,
    `update api_keys set limited = 1 where id = 'key_8c03c44001641b7e';
     update runs set conversation = 'c' where id in ('${runs.succeeded}', '${runs.waiting}');
     update runs set key_id = 'key_8c03c44001641b7e' where id = '${runs.succeeded}'`,
  );
  await (await serve(place, undefined)).stop();
  const database = await openDatabase(place);
  const rows = await database.selectFrom('runs').selectAll().where('conversation', '=', 'c').execute();
  await database.destroy();
  expect(Object.fromEntries(rows.map((row) => [row.id, row.conversation_key]))).toEqual({
    [runs.succeeded]: 'key_8c03c44001641b7e',
    [runs.waiting]: null,
  });
});

test('an account of 0.1.0 is an admin who owns one workspace, and can make another', async () => {
  const { place, key, email } = await installFixture('0.1.0');
  const user = await serve(place, key);
  const { items } = await user.ok('GET', '/api/workspaces');
  expect(items).toMatchObject([{ name: email, role: 'owner', members: 1 }]);
  expect((await user.ok('GET', '/api/flows/own-tools/versions')).items).toMatchObject([{ by: email }]);
  expect((await user.ok('GET', '/api/accounts')).items).toContainEqual(expect.objectContaining({ email, admin: true }));
  // Such a workspace has no account of its id, which the tables of 0.1.0 insisted on.
  const { id } = await user.ok('POST', '/api/workspaces', { name: 'Team' });
  expect(await createFullKey(place, email, id)).toMatch(/^brk_/);
});

test('the chats and notes of 0.1.0 are their account’s, and no new colleague’s', async () => {
  const { place, key } = await installFixture('0.1.0');
  const user = await serve(place, key);
  const [{ id }] = (await user.ok('GET', '/api/workspaces')).items;
  const { email } = (await user.ok('GET', '/api/accounts')).items.find(({ admin }) => !admin);
  await user.ok('PUT', `/api/workspaces/${id}/members/${email}`, { role: 'owner' });
  const heldBy = async (person) => [
    (await person.ok('GET', '/api/conversations')).items.length,
    (await person.ok('GET', '/api/notes')).items.length,
    (await person.ok('GET', '/api/runs')).items.filter(({ trigger }) => trigger === 'chat').length,
    (await person.ok('GET', '/api/chat/settings')).memory,
  ];
  expect(await heldBy(user)).toEqual([1, 1, 1, true]);
  expect(await heldBy(user.withKey(await createFullKey(place, email, id)))).toEqual([0, 0, 0, false]);
});
