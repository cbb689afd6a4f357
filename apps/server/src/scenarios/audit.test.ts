import { expect, test } from 'vitest';
import { oneStep, set } from '../testing/flows.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const admin = await bridle.account();
const read = async (user, query = '') => (await user.ok('GET', `/api/audit?${query}`)).items;

test('what succeeded is recorded with who did it, and without any secret', async () => {
  const [user, api] = [await bridle.account({ admin: false }), await startApi()];
  await user.publish(oneStep(set(1)), 'one');
  await user.ok('POST', '/api/flows/one/rollback', { version: 1 });
  expect((await user.request('POST', '/api/flows/one/rollback', { version: 9 })).status).toBe(404);
  await user.ok('PUT', '/api/secrets/TOKEN', { value: 'hush-value', origins: ['a.example'] });
  await user.ok('DELETE', '/api/secrets/TOKEN');
  await user.ok('POST', '/api/tools/orders/import', { curl: `curl ${api.url}/ -H 'Authorization: Bearer hush-token'` });
  await user.ok('PATCH', '/api/tools/orders', { description: 'Lists the orders of the shop.' });
  await user.ok('POST', '/api/tools/orders/review');
  await user.ok('POST', '/api/tools/orders/publish');
  const { id, key } = await user.ok('POST', '/api/keys', { name: 'Site', flow: 'one' });
  await user.ok('PUT', `/api/budgets/key/${id}`, { day: { credits: 5 } });
  await user.ok('DELETE', `/api/keys/${id}`);
  await connectModel(admin, () => ({}));
  await bridle.restart();

  const entries = (await read(user)).reverse();
  expect(entries.map(({ action, target }) => `${action} ${target}`)).toEqual([
    `account.created ${user.email}`,
    'key.created From the command line',
    'flow.published one',
    'flow.rolled_back one',
    'secret.stored TOKEN',
    'secret.deleted TOKEN',
    'tool.imported orders',
    'tool.reviewed orders',
    'tool.published orders',
    'key.created Site',
    'budget.set key Site',
    'key.revoked Site',
  ]);
  expect(entries.slice(1, 3)).toMatchObject([
    { by: null, key: null, account: user.email },
    { by: user.email, key: { name: 'From the command line' }, detail: 'Version 1' },
  ]);
  const everything = JSON.stringify(await read(admin));
  for (const action of ['provider.saved', 'key.revoked']) expect(everything).toContain(action);
  for (const secret of ['hush', 'sk-fake', key]) expect(everything).not.toContain(secret);
});

test('a grant concerns its receiver, and the log is paged and filtered', async () => {
  const user = await bridle.account({ admin: false, credits: 0 });
  const { id } = (await admin.ok('GET', '/api/accounts')).items.find(({ email }) => email === user.email);
  for (const credits of [1, 2, 3]) await admin.ok('POST', `/api/accounts/${id}/grants`, { credits });

  const first = await user.ok('GET', '/api/audit?topic=credits&limit=2');
  const second = await user.ok('GET', `/api/audit?topic=credits&limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ by, detail }) => [by, detail])).toEqual([
    [admin.email, '3, for a balance of 6'],
    [admin.email, '2, for a balance of 3'],
    [admin.email, '1, for a balance of 1'],
  ]);
  expect(second.next).toBeNull();
  const queries = [
    'q=BALANCE of 3',
    'q=%25',
    'to=2000-01-01T00:00:00Z',
    'from=2000-01-01T00:00:00Z',
    'from=3000-01-01T00:00:00Z',
  ];
  expect(await Array.fromAsync(queries, async (query) => (await read(user, query)).length)).toEqual([1, 0, 0, 5, 0]);
});

test('an action whose entry cannot be written is not done', async () => {
  const user = await bridle.account({ admin: false });
  const rename = (from, to) =>
    bridle.withDatabase((database) => database.schema.alterTable(from).renameTo(to).execute());
  await rename('audit_log', 'away');
  const { status } = await user
    .request('POST', '/api/keys', { name: 'Lost' })
    .finally(() => rename('away', 'audit_log'));
  expect(status).toBe(500);
  expect((await user.ok('GET', '/api/keys')).items.map(({ name }) => name)).not.toContain('Lost');
  expect(bridle.errors.splice(0)).not.toEqual([]);
});
