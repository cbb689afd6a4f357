import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { resetPassword } from '../commands/admin.ts';
import { rotateMasterKey } from '../commands/installation.ts';
import { resetSecondFactor } from '../commands/sign-in.ts';
import { actionsOn, codeOf, newBrowser } from '../testing/browser-session.ts';
import { PASSWORD, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const admin = await bridle.account();

// No step, and no minute of the rates, may end during a test.
beforeEach(() => {
  vi.spyOn(Date, 'now').mockReturnValue(Date.now());
  vi.spyOn(performance, 'now').mockReturnValue(performance.now());
});
afterEach(() => void vi.restoreAllMocks());

async function enrolled() {
  const [user, browser] = [await bridle.account({ admin: false }), newBrowser(bridle)];
  await browser.signIn(user);
  return { user, browser, ...(await browser.enrol()) };
}

/** Whether a new browser gets in, or else why not. */
async function attempt(user, code, password?) {
  const browser = newBrowser(bridle);
  const answer = await browser.signIn(user, code, password);
  return (await browser.who()) === user.email || `${answer.code}: ${answer.detail}`;
}

test('it takes the password and a first code to turn on, and the password to turn off', async () => {
  const [user, browser, other] = [await bridle.account(), newBrowser(bridle), newBrowser(bridle)];
  await browser.signIn(user);
  const begin = (caller, password) => caller.request('POST', '/api/auth/second-factor', { password });
  expect([(await begin(browser, 'a guess')).status, (await begin(user, PASSWORD)).status]).toEqual([422, 401]);
  const { secret: abandoned } = (await begin(browser, PASSWORD)).body;
  const confirm = (code) => browser.request('POST', '/api/auth/second-factor/confirm', { code });
  expect((await confirm(codeOf(abandoned, 5))).status).toBe(422);
  expect((await other.signIn(user)).email).toBe(user.email);

  const { secret, recoveryCodes } = await browser.enrol();
  expect([await browser.who(), await other.who()]).toEqual([user.email, undefined]);
  expect([(await begin(browser, PASSWORD)).status, (await confirm(codeOf(secret))).status]).toEqual([422, 422]);
  expect(await attempt(user)).toMatch(/^code_required/);
  expect(await attempt(user, codeOf(secret), 'a guess')).toMatch(/^wrong_password/);
  const stored = bridle.onDisk();
  for (const hidden of [secret, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
    expect(stored.includes(hidden)).toBe(false);

  const turnOff = (password) => browser.request('POST', '/api/auth/second-factor/turn-off', { password });
  expect([(await turnOff('a guess')).status, (await turnOff(PASSWORD)).status]).toEqual([422, 204]);
  expect(await attempt(user)).toBe(true);
  expect(await browser.ok('GET', '/api/auth/factors')).toEqual({
    password: true,
    secondFactor: false,
    recoveryCodesLeft: 0,
  });
  expect((await actionsOn(admin, user.email)).slice(-2)).toEqual([
    'account.second_factor_on',
    'account.second_factor_off',
  ]);
});

test('a code or a recovery code works once, also when it is sent twice together', async () => {
  const { user, browser, secret, recoveryCodes } = await enrolled();
  expect(await attempt(user, codeOf(secret, -1))).toMatch(/used already/);
  for (const code of [codeOf(secret), recoveryCodes[0].toUpperCase()])
    expect((await Promise.all([attempt(user, code), attempt(user, code)])).filter((got) => got === true)).toEqual([
      true,
    ]);
  expect((await browser.ok('GET', '/api/auth/factors')).recoveryCodesLeft).toBe(9);

  const fresh = await browser.ok('POST', '/api/auth/second-factor/recovery-codes', { password: PASSWORD });
  expect(await attempt(user, recoveryCodes[1])).toMatch(/^wrong_code/);
  expect(await attempt(user, fresh.recoveryCodes[1])).toBe(true);
  expect((await actionsOn(admin, user.email)).slice(-3)).toEqual([
    'account.recovery_code_used',
    'account.recovery_codes_replaced',
    'account.recovery_code_used',
  ]);
});

test('guesses are limited by the minute, and in a row', async () => {
  const first = await enrolled();
  const answers = await Promise.all(Array.from({ length: 7 }, () => attempt(first.user, 'not a code')));
  expect(answers.filter((answer) => answer.startsWith('too_many_attempts'))).toHaveLength(2);
  expect(await attempt(first.user, codeOf(first.secret))).toMatch(/Too many wrong codes/);

  const { user, secret, recoveryCodes } = await enrolled();
  await bridle.withDatabase((database) =>
    database.updateTable('second_factors').set({ failures: 99 }).where('user_id', '=', user.workspace).execute(),
  );
  await attempt(user, 'not a code');
  expect(await attempt(user, codeOf(secret))).toMatch(/only a recovery code works/);
  expect([await attempt(user, recoveryCodes[0]), await attempt(user, codeOf(secret))]).toEqual([true, true]);
  expect(await actionsOn(admin, user.email)).toContain('account.second_factor_locked');
});

test('a new password does not get round it, and an admin can reset it', async () => {
  const { user, secret } = await enrolled();
  const token = (await admin.ok('POST', `/api/accounts/${user.workspace}/reset`)).link.split('#')[1];
  const browser = newBrowser(bridle);
  const useLink = async (code) =>
    (await browser.request('POST', '/api/auth/use-link', { token, password: 'a new password', code })).body.code;
  expect([await useLink(), await useLink('nope'), await browser.who()]).toEqual([
    'code_required',
    'wrong_code',
    undefined,
  ]);
  await useLink(codeOf(secret));
  expect(await browser.who()).toBe(user.email);
  await resetPassword(bridle.place, user.email, PASSWORD);
  expect(await attempt(user)).toMatch(/^code_required/);

  await browser.signIn(user, codeOf(secret, 1));
  expect(await browser.who()).toBe(user.email);
  await admin.ok('DELETE', `/api/accounts/${user.workspace}/second-factor`);
  expect([await browser.who(), await attempt(user)]).toEqual([undefined, true]);
  expect((await admin.request('DELETE', `/api/accounts/${admin.workspace}/second-factor`)).body.detail).toMatch(
    /your own/,
  );

  const other = await enrolled();
  const reset = () => resetSecondFactor(bridle.place, other.user.email.toUpperCase());
  expect([await reset(), await reset(), await other.browser.who()]).toEqual([true, false, undefined]);
  expect(await attempt(other.user)).toBe(true);
  expect(await actionsOn(admin, 'second_factor_reset')).toHaveLength(2);
});

test('it outlasts a rotation of the master key', async () => {
  const { user, secret, recoveryCodes } = await enrolled();
  vi.restoreAllMocks();
  await bridle.restart(() => rotateMasterKey(bridle.place, undefined, () => {}));
  expect([await attempt(user, codeOf(secret, 1)), await attempt(user, recoveryCodes[0])]).toEqual([true, true]);
});
