import { limits } from '@bridle/flow';
import { startSmtpServer } from '@bridle/tools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { PASSWORD, startBridle } from '../testing/harness.ts';
import { cookiesOf, sendRaw } from '../testing/people.ts';

const bridle = await startBridle();
const nobody = bridle.withKey();
const admin = await bridle.account();
const FORGOT = '/api/auth/forgot-password';

const tokenIn = (text) => /#(\w+)/.exec(text)[1];
const read = (text) => nobody.request('POST', '/api/auth/read-link', { token: tokenIn(text) });
const use = (text) =>
  nobody.request('POST', '/api/auth/use-link', { token: tokenIn(text), password: 'a new password' });
const signIn = ({ email }) => nobody.request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
const invite = (email, more = {}) => admin.request('POST', '/api/invites', { email, ...more });
const forgot = ({ email }) => nobody.request('POST', FORGOT, { email });

async function mailServer(options = {}) {
  const smtp = await startSmtpServer(options);
  onTestFinished(async () => {
    await admin.ok('DELETE', '/api/mail');
    await smtp.close();
  });
  await admin.ok('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
  return smtp;
}

test('without a mail server, a link is only shown, and a forgotten password is for an admin', async () => {
  expect((await invite('shown@example.com')).body).toMatchObject({ mailed: false, mailError: null });
  expect(await nobody.ok('GET', FORGOT)).toEqual({ available: false });
  expect((await forgot(admin)).body.detail).toContain('Ask an admin');
});

test('an invite and a reset are mailed, and a refused mail leaves a link that works', async () => {
  const smtp = await mailServer({ rejects: ['refused@example.com'] });
  const { id } = await admin.ok('POST', '/api/workspaces', { name: 'Support <b>é' });
  const { body: made } = await invite('ann@example.com', { workspace: id, role: 'editor' });
  expect([made.mailed, made.mailError, smtp.messages[0].to]).toEqual([true, null, ['ann@example.com']]);
  const { text, html } = smtp.messages[0].mail;
  expect(text).toContain(`${admin.email} invited you to the workspace "Support <b>é" in Bridle, as editor.`);
  expect([text.split('\n')[2], html]).toEqual([made.link, false]);
  expect((await read(text)).body.workspace).toMatchObject({ id, role: 'editor' });
  const { body: ann } = await use(text);
  expect((await admin.ok('GET', `/api/workspaces/${id}/members`)).items).toMatchObject([
    { email: ann.email, role: 'editor' },
    { email: admin.email },
  ]);

  expect((await admin.ok('POST', `/api/accounts/${ann.id}/reset`)).mailed).toBe(true);
  expect((await use(smtp.messages[1].mail.text)).body.id).toBe(ann.id);

  const { status, body } = await invite('refused@example.com');
  expect([status, body.mailed, body.mailError]).toEqual([201, false, expect.stringContaining('No such user')]);
  expect((await use(body.link)).status).toBe(200);
});

test('an invite leads only to a workspace that its maker is an owner of, then and when it is used', async () => {
  const owner = await bridle.account({ admin: false });
  const { workspace } = owner;
  const members = `/api/workspaces/${workspace}/members`;
  const place = { workspace, role: 'owner' };
  expect((await owner.request('PUT', `${members}/bo@example.com`, { role: 'viewer' })).body).toMatchObject({
    code: 'no_account',
    detail: expect.stringContaining('Ask an admin to invite them'),
  });
  await owner.ok('PUT', `${members}/${admin.email}`, { role: 'editor' });
  expect((await invite('bo@example.com', place)).status).toBe(404);
  await owner.ok('PUT', `${members}/${admin.email}`, { role: 'owner' });
  expect((await invite('bo@example.com', { workspace })).body.detail).toContain('both a workspace and a role');
  const { link } = (await invite('bo@example.com', place)).body;
  await owner.ok('DELETE', `${members}/${admin.email}`);
  expect([(await read(link)).body.workspace, (await use(link)).status]).toEqual([null, 200]);
  expect((await owner.ok('GET', members)).items).toHaveLength(1);
});

test('a forgotten password gets one mail, changes nothing until its link is used, and tells a stranger nothing', async () => {
  const smtp = await mailServer();
  const [ann, disabled, reset, last] = await Array.fromAsync({ length: 4 }, () => bridle.account({ admin: false }));
  await admin.ok('PATCH', `/api/accounts/${disabled.workspace}`, { disabled: true });
  const admins = await admin.ok('POST', `/api/accounts/${reset.workspace}/reset`);
  smtp.messages.length = 0;
  const session = cookiesOf(await signIn(ann));
  const who = async () => (await nobody.request('GET', '/api/session', undefined, session)).body.account?.email;

  for (const person of [ann, ann, { email: 'nobody@example.com' }, disabled, reset, last])
    expect(await forgot(person)).toMatchObject({ status: 204, text: '' });
  await eventually(() => expect(smtp.messages.flatMap(({ to }) => to).sort()).toEqual([ann.email, last.email].sort()));
  expect([await who(), (await signIn(ann)).status, (await read(admins.link)).status]).toEqual([ann.email, 200, 200]);
  const first = smtp.messages.find(({ to }) => to[0] === ann.email).mail.text;
  expect(first).toContain(`\n${bridle.server.url}/reset#`);

  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + limits.forgottenQuietSeconds * 1000);
  await forgot(ann);
  await eventually(() => expect(smtp.messages).toHaveLength(3));
  expect([(await use(first)).status, (await use(smtp.messages[2].mail.text)).status]).toEqual([403, 200]);
  expect([await who(), (await signIn(ann)).status]).toEqual([undefined, 401]);
});

test('the link for a forgotten password is to the server’s own address, whatever the request names', async () => {
  const smtp = await mailServer();
  const ann = await bridle.account({ admin: false });
  const headers = { 'x-forwarded-host': 'elsewhere.example', 'content-type': 'application/json' };
  const ask = () => sendRaw(bridle, 'POST', FORGOT, headers, { email: ann.email });
  expect((await ask()).status).toBe(422);
  await bridle.restart(async () => Object.assign(bridle.options.variables, { BRIDLE_URL: 'https://bridle.example' }));
  expect((await ask()).status).toBe(204);
  await eventually(() => expect(smtp.messages[0].mail.text).toContain('\nhttps://bridle.example/reset#'));
});

test('asking for too many links is refused', async () => {
  const smtp = await mailServer();
  for (let asked = 0; asked < limits.guessesPerMinute; asked++) await forgot({ email: `${asked}@example.com` });
  expect([(await forgot(admin)).status, smtp.messages]).toEqual([429, []]);
});
