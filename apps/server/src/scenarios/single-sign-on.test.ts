import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { allowPasswords } from '../commands/sign-in.ts';
import { actionsOn, newBrowser } from '../testing/browser-session.ts';
import { onPostgres, PASSWORD, startBridle } from '../testing/harness.ts';
import { startIdentityProvider } from '../testing/identity-provider.ts';

const APP = 'http://bridle.localhost';
const REDIRECT_URI = `${APP}/sign-in/callback`;
// An admin's issuer needs no exception from the address guard.
const bridle = await startBridle({ BRIDLE_URL: APP, BRIDLE_ALLOW_HOSTS: '' });
const admin = await bridle.account();
const provider = await startIdentityProvider(REDIRECT_URI);
afterAll(provider.close);
afterEach(() => void vi.restoreAllMocks());

const settingsWith = (changes) => ({ ...provider.settings, domains: ['example.com'], ...changes });
const setUp = (changes = {}) => admin.ok('PUT', '/api/sso', settingsWith(changes));
const refusalOf = async (changes, caller = admin) =>
  (await caller.request('PUT', '/api/sso', settingsWith(changes))).body.detail;

let subjects = 0;
function person(claims = {}, at = provider) {
  const sub = `subject-${++subjects}`;
  at.people[sub] = { email: `${sub}@example.com`, email_verified: true, ...claims };
  return sub;
}

/** Whose session a new browser gets, or else why it gets none. */
async function attempt(sub, at = provider) {
  const browser = newBrowser(bridle);
  const answer = await browser.sso(at, sub);
  return (await browser.who()) ?? answer.detail ?? answer.needs;
}

/** A browser that has linked an account with a password. */
async function linked({ email }) {
  const [sub, browser] = [person({ email }), newBrowser(bridle)];
  await browser.confirm(await browser.sso(provider, sub), { password: PASSWORD });
  return { sub, browser };
}

test('the settings are checked and tested, and the secret is never given back', async () => {
  expect(await refusalOf({ clientSecret: undefined })).toMatch(/Enter the client’s secret/);
  expect(await refusalOf({ issuer: 'http://id.example.com' })).toMatch(/must use https/);
  expect(await refusalOf({ issuer: 'https://login.microsoftonline.com/common/v2.0' })).toMatch(
    /every Microsoft tenant/,
  );
  expect(await refusalOf({ domains: ['*.example.com'] })).toMatch(/whole domain/);

  const tested = async (changes) => {
    await setUp(changes);
    return admin.ok('POST', '/api/sso/test');
  };
  const { issuer, clientSecret } = provider.settings;
  expect(await tested({ clientSecret: 'wrong' })).toEqual({
    ok: false,
    detail: expect.stringMatching(/invalid_client/),
  });
  expect((await tested({ issuer: `${issuer}/realms/x` })).detail).toMatch(/status 404/);
  expect((await tested({ issuer: ` ${issuer}/.well-known/openid-configuration ` })).ok).toBe(true);
  expect((await tested({ clientSecret: undefined, domains: ['@Example.com '] })).ok).toBe(true);
  expect(await refusalOf({ clientSecret: undefined, issuer: `${issuer}/other` })).toMatch(/Enter the client’s secret/);

  const { text, body } = await admin.request('GET', '/api/sso');
  expect(body).toMatchObject({ redirectUri: REDIRECT_URI, settings: { issuer, domains: ['example.com'] } });
  expect([text, bridle.onDisk()].some((seen) => seen.includes(clientSecret))).toBe(false);
});

test('a person is their subject, whatever becomes of their address, until they are disabled', async () => {
  await setUp({ credits: 7 });
  const sub = person({ email: 'Ann@Example.com' });
  expect(await attempt(sub)).toBe('ann@example.com');
  provider.people[sub] = { email: admin.email, email_verified: false };
  expect(await attempt(sub)).toBe('ann@example.com');
  expect(await attempt(person({ email: 'ann@example.com' }))).toMatch(/linked to someone else/);
  expect((await newBrowser(bridle).signIn({ email: 'ann@example.com' }, undefined, '')).code).toBe('wrong_password');
  expect(await actionsOn(admin, 'ann@example.com')).toEqual([
    'account.created',
    'account.linked',
    'account.signed_in',
    'account.signed_in',
  ]);

  const ann = (await admin.ok('GET', '/api/accounts')).items.find(({ email }) => email === 'ann@example.com');
  expect(ann).toMatchObject({ admin: false, balance: 7 });
  await admin.ok('PATCH', `/api/accounts/${ann.id}`, { disabled: true });
  expect(await attempt(sub)).toMatch(/is disabled/);
});

test('claims in the ID token are enough, from a provider that takes only a Basic header', async () => {
  const other = await startIdentityProvider(REDIRECT_URI, { fat: true, basicOnly: true });
  onTestFinished(other.close);
  await setUp(other.settings);
  expect(await attempt(person({ email_verified: undefined, xms_edov: true }, other), other)).toMatch(/^subject/);
  expect(other.paths).not.toContain('/me');
  expect(await attempt(person({ email_verified: undefined, tid: '7f' }, other), other)).toMatch(/xms_edov/);
});

test('only an allowed domain or an invite gives an account, and never to an unverified address', async () => {
  await setUp({ domains: ['example.com', 'gmail.com'] });
  for (const email of ['eve@evil.example', 'eve@sub.example.com', 'eve@notexample.com'])
    expect(await attempt(person({ email }))).toMatch(/may not sign in here/);
  expect(await attempt(person({ email: 'eve@gmail.com' }))).toMatch(/no account for eve@gmail.com/);
  expect(await attempt(person({ email_verified: false }))).toMatch(/has not verified/);
  expect(await attempt(person({ email: undefined }))).toMatch(/no mail address/);

  await setUp({ domains: [] });
  expect(await attempt(person())).toMatch(/no account/);
  const email = 'guest@elsewhere.example';
  const { link } = await admin.ok('POST', '/api/invites', { email, workspace: admin.workspace, role: 'viewer' });
  expect(await attempt(person({ email, email_verified: 'false' }))).toMatch(/has not verified/);
  const guest = person({ email });
  expect(await attempt(guest)).toBe(email);
  const { items } = await admin.ok('GET', `/api/workspaces/${admin.workspace}/members`);
  expect(items.find((member) => member.email === email).role).toBe('viewer');
  expect((await admin.request('POST', '/api/auth/read-link', { token: link.split('#')[1] })).status).toBe(403);
  await setUp();
  expect(await attempt(guest)).toMatch(/may not sign in here/);
});

test('an account with a password is linked only with it, and its second factor is still asked for', async () => {
  await setUp();
  const [user, own, browser] = [await bridle.account(), newBrowser(bridle), newBrowser(bridle)];
  await own.signIn(user);
  const { recoveryCodes } = await own.enrol();
  expect(await attempt(person({ email: user.email, email_verified: false }))).toMatch(/has not verified/);

  const sub = person({ email: user.email });
  const challenge = await browser.sso(provider, sub);
  expect(challenge).toMatchObject({ email: user.email, needs: 'password' });
  const [code, nextCode] = recoveryCodes;
  expect((await browser.confirm(challenge, { password: 'a guess', code })).code).toBe('wrong_password');
  expect((await browser.confirm(challenge, { password: PASSWORD })).code).toBe('code_required');
  expect(await browser.who()).toBeUndefined();
  await browser.confirm(challenge, { password: PASSWORD, code });
  expect(await browser.who()).toBe(user.email);

  const later = newBrowser(bridle);
  const again = await later.sso(provider, sub);
  expect([again.needs, await later.who()]).toEqual(['code', undefined]);
  expect((await later.confirm(again, { code: nextCode })).account.email).toBe(user.email);
  await later.ok('POST', '/api/auth/second-factor/turn-off', { password: PASSWORD });
  expect((await newBrowser(bridle).confirm(again, {})).code).toBe('sso_refused');

  // A reset frees the account for another subject, whose sign-in ends the link.
  const { link } = await admin.ok('POST', `/api/accounts/${user.workspace}/reset`);
  expect(await attempt(person({ email: user.email }))).toBe(user.email);
  expect((await admin.request('POST', '/api/auth/read-link', { token: link.split('#')[1] })).status).toBe(403);
});

test('an answer works once, in time, in the browser and for the attempt that asked for it', async () => {
  await setUp();
  const [browser, other] = [newBrowser(bridle), newBrowser(bridle)];
  const [first, second, third] = await Array.fromAsync([1, 2, 3], () => browser.visit(provider, person()));
  const theirs = new URLSearchParams(await other.visit(provider, person()));
  expect((await other.finish(first)).detail).toMatch(/another browser/);
  theirs.set('code', new URLSearchParams(second).get('code'));
  expect((await other.finish(`?${theirs}`)).detail).toMatch(/invalid_grant/);
  expect(await other.who()).toBeUndefined();
  expect((await browser.finish(first)).account).toBeDefined();
  expect((await browser.finish(first)).detail).toMatch(/finished already/);

  const { url } = await other.ok('POST', '/api/auth/sso/start', {});
  const withOtherNonce = await provider.logIn(url.replace('nonce=', 'nonce=x'), person());
  expect((await other.finish(withOtherNonce)).detail).toMatch(/nonce/);

  const now = Date.now();
  const skip = (hours) => vi.spyOn(Date, 'now').mockReturnValue(now + hours * 3_600_000);
  skip(23);
  expect((await browser.finish(third)).detail).toMatch(/took too long/);
  expect(await browser.who()).toBeDefined();
  skip(24);
  expect(await browser.who()).toBeUndefined();
});

test('two tabs that sign a newcomer in at once make one account', async () => {
  await setUp();
  const sub = person();
  const tabs = await Array.fromAsync([newBrowser(bridle), newBrowser(bridle)], async (tab) => [
    tab,
    await tab.visit(provider, sub),
  ]);
  const answers = await Promise.all(tabs.map(([tab, query]) => tab.finish(query)));
  expect(answers[0].account.email).toBe(provider.people[sub].email);
  expect(answers[1]).toEqual(answers[0]);
});

test.runIf(onPostgres)('another server finishes what one began', async () => {
  await setUp();
  const [browser, second] = [newBrowser(bridle), await bridle.addServer()];
  const query = await browser.visit(provider, person({ email: 'cluster@example.com' }));
  await browser.request('POST', '/api/auth/sso/finish', { query }, second.as({}));
  expect(await browser.who()).toBe('cluster@example.com');
});

test('groups give roles and take them back, but not those that an owner gave', async () => {
  const [team, byHand] = await Array.fromAsync(['Team', 'By hand'], (name) =>
    admin.ok('POST', '/api/workspaces', { name }),
  );
  const rules = [
    { group: '/support/leads', workspace: team.id, role: 'owner' },
    { group: 'support', workspace: team.id, role: 'viewer' },
    { group: 'sales', workspace: byHand.id, role: 'owner' },
  ];
  const otherAdmin = await bridle.account();
  expect(await refusalOf({ rules }, otherAdmin)).toMatch(/that you are an owner of/);
  await setUp({ rules });
  expect(await refusalOf({ rules }, otherAdmin)).toBeUndefined();

  const email = 'bo@example.com';
  const [sub, browser] = [person({ email, groups: ['/support', 'other'] }), newBrowser(bridle)];
  expect((await browser.sso(provider, sub)).joined).toBe(team.id);
  const rolesWith = async (groups) => {
    provider.people[sub].groups = groups;
    expect(await attempt(sub)).toBe(email);
    const { items } = await browser.ok('GET', '/api/workspaces');
    return Object.fromEntries(items.slice(1).map(({ name, role }) => [name, role]));
  };
  await admin.ok('PUT', `/api/workspaces/${byHand.id}/members/${email}`, { role: 'approver' });
  const key = await bridle.inWorkspace({ email }, team.id);
  expect(await rolesWith(['/support', '/support/leads', 'sales'])).toEqual({ Team: 'owner', 'By hand': 'approver' });
  expect(await rolesWith('support')).toEqual({ Team: 'viewer', 'By hand': 'approver' });
  await key.ok('GET', '/api/flows');
  expect(await rolesWith(undefined)).toEqual({ 'By hand': 'approver' });
  expect((await key.request('GET', '/api/flows')).status).toBe(401);
  expect(await actionsOn(admin, 'group')).toEqual([
    'workspace.member_added',
    'workspace.role_changed',
    'workspace.role_changed',
    'workspace.member_removed',
  ]);

  await rolesWith(['/support/leads']);
  await admin.ok('DELETE', `/api/workspaces/${team.id}/members/${admin.email}`);
  expect((await rolesWith([])).Team).toBe('owner');

  const crowded = await startIdentityProvider(REDIRECT_URI, { fat: true });
  onTestFinished(crowded.close);
  await setUp({ ...crowded.settings, rules });
  expect(await attempt(person({ hasgroups: true }, crowded), crowded)).toMatch(/more groups than/);
});

test('requiring it locks no admin out, closes every way by password, and is undone by a command', async () => {
  await setUp();
  const [user, byPassword, mistaken] = [await bridle.account(), newBrowser(bridle), await bridle.account()];
  await byPassword.signIn(user);
  const required = { required: true };
  for (const caller of [admin, byPassword]) expect(await refusalOf(required, caller)).toMatch(/yourself before/);
  const { browser } = await linked(admin);
  expect(await refusalOf({ ...required, clientSecret: 'untried' }, browser)).toMatch(/yourself before/);
  expect(await refusalOf({ ...required, domains: ['acme.com'] }, browser)).toMatch(/Allow example.com too/);
  const links = [
    await admin.ok('POST', '/api/invites', { email: 'new@example.com' }),
    await admin.ok('POST', `/api/accounts/${mistaken.workspace}/reset`),
  ];

  await browser.ok('PUT', '/api/sso', settingsWith(required));
  expect([await browser.who(), await byPassword.who()]).toEqual([admin.email, undefined]);
  expect((await byPassword.signIn(user)).code).toBe('sso_required');
  for (const { link } of links) {
    const used = await byPassword.request('POST', '/api/auth/use-link', {
      token: link.split('#')[1],
      password: PASSWORD,
    });
    expect(used.body.code).toBe('sso_required');
  }
  const change = { currentPassword: PASSWORD, newPassword: PASSWORD };
  expect((await browser.request('POST', '/api/auth/change-password', change)).body.code).toBe('sso_required');
  expect(await refusalOf({ ...required, clientId: 'mistyped' }, browser)).toMatch(/Stop requiring/);
  expect(await attempt(person({ email: 'new@example.com' }))).toBe('new@example.com');
  expect(await (await linked(user)).browser.who()).toBe(user.email);
  expect((await mistaken.request('DELETE', '/api/sso')).body.detail).toMatch(/no password/);

  expect([await allowPasswords(bridle.place), await allowPasswords(bridle.place)]).toEqual([true, false]);
  expect((await byPassword.signIn(user)).email).toBe(user.email);
  await admin.ok('DELETE', '/api/sso');
  expect(await byPassword.ok('GET', '/api/auth/sso')).toEqual({ provider: null });
  expect((await actionsOn(admin, 'account.sso_')).slice(-3)).toEqual([
    'account.sso_required',
    'account.sso_optional',
    'account.sso_removed',
  ]);
});
