import { expect, test } from 'vitest';
import { oneAgent } from '../testing/flows.ts';
import { connectModel, startBridle } from '../testing/harness.ts';

const bridle = await startBridle({ BRIDLE_ALLOW_HOSTS: '' });
const [admin, member] = [await bridle.account(), await bridle.account({ admin: false })];
const flow = oneAgent({ model: 'fake/any' });
const share = (shared, by = admin) => by.request('PUT', '/api/providers/fake/sharing', { shared });
const models = (user) => user.request('GET', '/api/providers/fake/models');

test('others use a shared provider, cannot read or change it, and lose it at once', async () => {
  const provider = await connectModel(admin, () => ({ text: 'From the admin’s' }));
  expect((await member.ok('GET', '/api/providers')).items).toEqual([]);
  await share(true);
  const { items } = await member.ok('GET', '/api/providers');
  expect(items).toMatchObject([{ name: 'fake', baseUrl: null, shared: true, sharedBy: admin.email }]);
  expect((await models(member)).body.items).toContain('fake-model');
  const slug = await member.publish(flow);
  expect((await member.ok('GET', `/api/flows/${slug}`)).problems).toEqual([]);
  expect((await member.call(slug)).text).toContain('From the admin’s');
  expect((await member.ok('POST', '/api/conversations', {})).model).toMatch(/^fake\//);

  expect((await member.request('DELETE', '/api/providers/fake')).status).toBe(404);
  expect((await share(false, member)).status).toBe(403);
  const own = await member.ok('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl: provider.baseUrl });
  expect(own).toMatchObject({ hasKey: false, shared: false });
  // Their own comes first, and has none of the admin's right to a private address.
  expect((await models(member)).status).toBe(502);
  await member.ok('DELETE', '/api/providers/fake');
  expect((await member.call(slug)).status).toBe(200);

  await share(false);
  expect((await member.call(slug)).body.code).toBe('unknown_provider');
  await share(true);
  expect((await models(member)).status).toBe(200);
  await admin.ok('DELETE', '/api/providers/fake');
  expect((await models(member)).status).toBe(404);
});

test('a name is shared by one admin, for as long as they are one', async () => {
  const other = await bridle.account();
  await connectModel(admin, () => ({}));
  await connectModel(other, () => ({}));
  await share(true, other);
  expect((await share(true)).body.code).toBe('already_shared');
  expect((await models(member)).status).toBe(200);
  const { id } = (await admin.ok('GET', '/api/accounts')).items.find(({ email }) => email === other.email);
  await admin.ok('PATCH', `/api/accounts/${id}`, { admin: false });
  expect([(await models(member)).status, (await models(other)).status]).toEqual([404, 502]);
});

test('a model’s name cannot lead a shared key to another path', async () => {
  const provider = await connectModel(admin, () => ({ text: 'Hi' }), 'google');
  await share(true);
  expect((await member.run(oneAgent({ model: 'fake/models/../../files#' }))).body.code).toBe('no_model');
  expect(provider.requests).toEqual([]);
  expect((await member.run(flow)).status).toBe(200);
});
