import { once } from 'node:events';
import { request } from 'node:http';
import { openDatabase } from '@bridle/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resetPassword } from '../commands/admin.ts';
import { get, oneStep, set, tool } from '../testing/flows.ts';
import { PASSWORD, startApi, startBridle } from '../testing/harness.ts';
import { cookiesOf } from '../testing/people.ts';

const bridle = await startBridle();
const nobody = bridle.withKey(undefined);
const admin = await bridle.account();
const NEW_PASSWORD = 'another password';

const personOf = async ({ email }) => (await admin.ok('GET', '/api/accounts')).items.find((row) => row.email === email);
const change = async (user, body) => admin.request('PATCH', `/api/accounts/${(await personOf(user)).id}`, body);
const signIn = ({ email }, password = PASSWORD) =>
  nobody.request('POST', '/api/auth/sign-in/email', { email, password });
const who = async (session) => (await nobody.request('GET', '/api/session', undefined, session)).body.account?.email;
const tokenOf = ({ link }) => new URL(link).hash.slice(1);
const use = (made, password = NEW_PASSWORD) =>
  nobody.request('POST', '/api/auth/use-link', { token: tokenOf(made), password });
const invite = (email, more = {}, by = admin) => by.ok('POST', '/api/invites', { email, ...more });
const waiting = oneStep(tool('date_time', {}, { approval: 'always' }));

test('the last admin can be neither demoted nor disabled, and a new role holds at once for a cached key', async () => {
  for (const body of [{ admin: false }, { disabled: true }])
    expect((await change(admin, body)).body.code).toBe('last_admin');
  const user = await bridle.account({ admin: false });
  const status = async () => (await user.request('GET', '/api/accounts')).status;
  expect(await status()).toBe(403);
  await change(user, { admin: true });
  expect(await status()).toBe(200);

  const kept = await invite('way-back@example.com', { admin: true }, user);
  await change(user, { disabled: true });
  expect((await change(admin, { admin: false })).body.code).toBe('last_admin');
  await change(user, { disabled: false, admin: false });
  expect([await status(), (await use(kept)).status]).toEqual([403, 403]);
});

test('an invite makes one account, with its role and cap, and is stored only as a digest', async () => {
  const made = await invite(' Ann@Example.com', { credits: 7 });
  const ann = { email: 'ann@example.com' };
  expect(bridle.onDisk()).not.toContain(tokenOf(made));
  expect((await admin.ok('GET', '/api/invites')).items).toMatchObject([{ ...ann, admin: false, credits: 7 }]);
  expect(await nobody.ok('POST', '/api/auth/read-link', { token: tokenOf(made) })).toEqual({
    kind: 'invite',
    ...ann,
    workspace: null,
  });
  expect((await use(made, 'short')).status).toBe(422);

  const answers = await Promise.all([use(made), use(made)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 403]);
  expect(await who(cookiesOf(answers.find(({ status }) => status === 200)))).toBe(ann.email);
  expect(await personOf(ann)).toMatchObject({ admin: false, disabled: false, balance: 7, spent: 0 });
  expect((await admin.request('POST', '/api/invites', ann)).body.code).toBe('account_exists');
});

test('an invite that was replaced, withdrawn or has expired is refused', async () => {
  const [replaced, withdrawn] = [await invite('bob@example.com'), await invite('bob@example.com')];
  expect((await use(replaced)).body.code).toBe('invalid_link');
  await admin.ok('DELETE', `/api/invites/${withdrawn.id}`);
  expect((await use(withdrawn)).body.code).toBe('invalid_link');

  const expired = await invite('bob@example.com');
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(expired.expiresAt);
  expect((await use(expired)).body.code).toBe('invalid_link');
  expect((await admin.ok('GET', '/api/invites')).items).toEqual([]);
});

test('disabling stops sessions, keys and runs at once; enabling brings back the password and the keys', async () => {
  const user = await bridle.account({ admin: false });
  const session = cookiesOf(await signIn(user));
  const slug = await user.publish(oneStep(set(1)));
  const site = bridle.withKey((await user.ok('POST', '/api/keys', { name: 'Site', flow: slug })).key);
  expect((await site.call(slug)).status).toBe(200);
  const called = Promise.withResolvers();
  const silent = await startApi(() => called.resolve(true));
  const runs = [await user.run(waiting), await user.run(oneStep(get(silent.url)), {}, { prefer: 'respond-async' })];
  const anothers = await admin.run(waiting);
  await called.promise;

  await change(user, { disabled: true });
  expect([await who(session), (await site.call(slug)).status]).toEqual([undefined, 401]);
  const refused = await signIn(user);
  expect([refused.body.code, refused.headers.getSetCookie()]).toEqual(['account_disabled', []]);

  await change(user, { disabled: false });
  expect([await who(session), (await site.call(slug)).status, (await signIn(user)).status]).toEqual([
    undefined,
    200,
    200,
  ]);
  for (const { run } of runs) expect((await user.read(run)).status).toBe('cancelled');
  expect((await admin.read(anothers.run)).status).toBe('waiting');
});

test('a request whose body arrives after its account was disabled does nothing', async () => {
  const user = await bridle.account();
  const slug = await user.publish(oneStep(set(1)));
  const begin = async (method, path) => {
    const headers = { authorization: `Bearer ${user.key}`, expect: '100-continue' };
    const sent = request(bridle.server.url + path, { method, headers });
    await once(sent, 'continue');
    return async (body) => (await once(sent.end(JSON.stringify(body)), 'response'))[0].resume().statusCode;
  };
  const enable = await begin('PATCH', `/api/accounts/${(await personOf(user)).id}`);
  const mail = await begin('PUT', '/api/mail');
  const run = await begin('POST', `/run/${slug}`);
  await change(user, { disabled: true });
  expect([await enable({ disabled: false }), await run({})]).toEqual([401, 401]);
  expect(await mail({ url: 'smtp://mail.example', from: 'a@example.com' })).toBe(401);
});

test('runs that a crash kept from being cancelled are cancelled at the next start', async () => {
  const user = await bridle.account({ admin: false });
  const [{ run }, { id }] = [await user.run(waiting), await personOf(user)];
  await bridle.restart(async () => {
    const database = await openDatabase(bridle.place);
    await database.updateTable('owners').set({ disabled: 1 }).where('id', '=', id).execute();
    await database.destroy();
  });
  await change(user, { disabled: false });
  expect((await user.read(run)).status).toBe('cancelled');
});

test('a reset ends the sessions, the password and the invites, and its link sets a new one, once', async () => {
  const user = await bridle.account();
  const planted = await invite('intruder@example.com', { admin: true }, user);
  const session = cookiesOf(await signIn(user));
  const reset = async (whom) => admin.request('POST', `/api/accounts/${(await personOf(whom)).id}/reset`);
  const { body: made } = await reset(user);
  expect([await who(session), (await signIn(user)).body.code]).toEqual([undefined, 'wrong_password']);
  expect(await who(cookiesOf(await use(made)))).toBe(user.email);
  expect([(await use(made)).status, (await signIn(user, NEW_PASSWORD)).status]).toEqual([403, 200]);
  await user.ok('GET', '/api/flows');
  expect((await use(planted)).status).toBe(403);
  expect((await reset(admin)).status).toBe(422);
});

test('what is done to an account is in the audit log, without its links', async () => {
  const user = { email: 'audited@example.com' };
  await admin.ok('DELETE', `/api/invites/${(await invite(user.email)).id}`);
  await use(await invite(user.email, { credits: 5 }));
  for (const body of [{ admin: true }, { disabled: true }, { disabled: false }, {}]) await change(user, body);
  await admin.ok('POST', `/api/accounts/${(await personOf(user)).id}/reset`);
  await resetPassword(bridle.place, user.email, PASSWORD);
  const { items } = await admin.ok('GET', `/api/audit?q=${user.email}`);
  expect(items.reverse().map(({ action, by, detail }) => [action, by, detail])).toEqual([
    ['account.invited', admin.email, 'Member; no cap'],
    ['account.invite_withdrawn', admin.email, null],
    ['account.invited', admin.email, 'Member; 5 credits'],
    ['account.password_set', user.email, 'With an invite or reset link'],
    ['account.role_changed', admin.email, 'Admin'],
    ['account.disabled', admin.email, null],
    ['account.enabled', admin.email, null],
    ['account.reset', admin.email, null],
    ['account.reset', null, null],
  ]);
});
