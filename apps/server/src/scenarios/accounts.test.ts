import { renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startServer } from '../server.ts';
import { connectModel, onPostgres, PASSWORD, startBridle } from '../testing/harness.ts';

const bridle = await startBridle({ OPENAI_API_KEY: 'sk-from-the-environment' });
const nobody = bridle.withKey(undefined);
const cookieOf = ({ headers }) => ({ cookie: headers.getSetCookie()[0].split(';')[0] });
const first = { email: 'first@example.com', password: PASSWORD };
const signIn = (password = PASSWORD) => nobody.request('POST', '/api/auth/sign-in/email', { ...first, password });

test('the printed link creates the first account, once, and it gets the environment’s provider, once', async () => {
  const token = new URL(bridle.server.setupLink).hash.slice(1);
  expect((await nobody.request('POST', '/api/setup', { ...first, token: 'guess' })).status).toBe(403);
  const created = await nobody.request('POST', '/api/setup', { ...first, token });
  expect(created.body).toMatchObject({ email: first.email, admin: true });
  expect(created.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await nobody.request('POST', '/api/setup', { ...first, email: 'second@example.com', token })).status).toBe(
    409,
  );

  const providers = async () =>
    (await nobody.request('GET', '/api/providers', undefined, cookieOf(created))).body.items;
  expect(await providers()).toMatchObject([{ name: 'openai', kind: 'openai', hasKey: true }]);
  await nobody.request('DELETE', '/api/providers/openai', undefined, cookieOf(created));
  await bridle.restart();
  expect([bridle.server.setupLink, await providers()]).toEqual([undefined, []]);
});

test('a session needs the password, works only from the app’s own pages, and ends', async () => {
  expect((await signIn('not the password')).body).toMatchObject({ status: 401, code: 'wrong_password' });
  const session = cookieOf(await signIn());
  const createKey = async (headers) =>
    (await nobody.request('POST', '/api/keys', { name: 'a' }, { ...session, ...headers })).status;
  expect(await createKey({ origin: bridle.server.url })).toBe(201);
  expect(await createKey({ origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await createKey({ 'sec-fetch-site': 'same-site' })).toBe(403);
  await nobody.request('POST', '/api/auth/sign-out', undefined, session);
  expect(await createKey({})).toBe(401);
});

test('changing the password ends the other sessions', async () => {
  const [here, there] = [cookieOf(await signIn()), cookieOf(await signIn())];
  const change = (currentPassword) =>
    nobody.request('POST', '/api/auth/change-password', { currentPassword, newPassword: 'another password' }, here);
  expect((await change('not the password')).status).toBe(422);
  const renewed = cookieOf(await change(PASSWORD));
  const who = async (session) => (await nobody.request('GET', '/api/session', undefined, session)).body.account?.email;
  expect([await who(renewed), await who(there), (await signIn()).status]).toEqual([first.email, undefined, 401]);
});

test('a stored key or secret cannot be read again, nor moved to another address', async () => {
  const user = await bridle.account();
  const provider = await connectModel(user, () => ({}));
  await user.ok('PUT', '/api/secrets/TOKEN', {
    value: 'very-secret-value',
    origins: ['API.example.com', 'http://b.example:80/'],
  });
  await user.ok('PUT', '/api/mail', { url: 'smtp://me:mail-password@127.0.0.1:1', from: 'a@example.com' });
  expect((await user.ok('GET', '/api/secrets')).items[0].origins).toEqual([
    'https://api.example.com',
    'http://b.example',
  ]);

  const shown = await Promise.all(
    ['providers', 'secrets', 'mail', 'keys'].map((path) => user.request('GET', `/api/${path}`)),
  );
  const everything = [...shown.map(({ text }) => text), bridle.onDisk()].join();
  for (const value of ['sk-fake-provider-key', 'very-secret-value', 'mail-password', user.key])
    expect(everything.includes(value), value).toBe(false);

  const change = (baseUrl) => user.request('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl });
  expect((await change('http://127.0.0.1:1/v1')).body.detail).toMatch(/Enter the key again/);
  expect((await change(provider.baseUrl)).body.hasKey).toBe(true);
  expect((await user.ok('GET', '/api/providers/fake/models')).items).toContain('fake-model');
  await provider.close();
  expect((await user.request('GET', '/api/providers/fake/models')).status).toBe(502);
});

test.skipIf(onPostgres)('the server does not start beside another, or with a wrong or missing master key', async () => {
  const path = join(bridle.folder, 'master.key');
  for (const file of [path, join(bridle.folder, 'bridle.db')]) expect(statSync(file).mode & 0o077).toBe(0);
  await expect(startServer(bridle.options)).rejects.toThrow(/Another Bridle server/);
  await bridle.restart(async () => {
    await expect(startServer({ ...bridle.options, variables: { BRIDLE_MASTER_KEY: 'x'.repeat(64) } })).rejects.toThrow(
      /not the master key/,
    );
    renameSync(path, `${path}.away`);
    await expect(startServer(bridle.options)).rejects.toThrow(/master key is missing/);
    renameSync(`${path}.away`, path);
  });
});
