import { expect, onTestFinished, test, vi } from 'vitest';
import { PASSWORD, startBridle } from '../testing/harness.ts';
import { cookiesOf } from '../testing/people.ts';

const [direct, proxied] = [await startBridle(), await startBridle({ BRIDLE_TRUSTED_PROXIES: '127.0.0.0/8' })];
const signIn = (bridle, { email }, password, headers = {}) =>
  bridle.withKey(undefined).request('POST', '/api/auth/sign-in/email', { email, password }, headers);
const from = (address) => ({ 'x-forwarded-for': address });

/** Sends attempts together, and counts those that got a 429. */
async function refusedOf(count, attempt) {
  // The minute must not end on a slow machine.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  const answers = await Promise.all(Array.from({ length: count }, (_, index) => attempt(index)));
  return answers.filter(({ status }) => status === 429).length;
}

test('guesses get a 429 whatever address they claim, and keep out neither the owner’s browser nor others', async () => {
  const [user, other] = [await direct.account(), await direct.account()];
  const browser = cookiesOf(await signIn(direct, user, PASSWORD));
  const othersBrowser = cookiesOf(await signIn(direct, other, PASSWORD));
  expect(await refusedOf(13, (index) => signIn(direct, user, 'a guess', from(`192.0.2.${index}`)))).toBe(3);
  const refused = await signIn(direct, user, PASSWORD, othersBrowser);
  expect([refused.body.code, refused.headers.get('retry-after')]).toEqual([
    'too_many_attempts',
    expect.stringMatching(/^[1-6]?\d$/),
  ]);
  expect([
    (await signIn(direct, user, PASSWORD, browser)).status,
    (await signIn(direct, other, PASSWORD)).status,
  ]).toEqual([200, 200]);
});

test('behind a trusted proxy the address that it saw counts, and many addresses share one allowance', async () => {
  const user = await proxied.account({ admin: false });
  const guess = (address) => signIn(proxied, user, 'a guess', from(address));
  expect(await refusedOf(11, (index) => guess(`192.0.2.${index}, 2001:db8::${index}`))).toBe(1);
  expect((await signIn(proxied, user, PASSWORD, from('198.51.100.1'))).status).toBe(200);
  expect(await refusedOf(22, (index) => guess(`203.0.113.${index}`))).toBe(2);
});

test('wrong links get a 429, and a right one still works', async () => {
  const { link } = await (await direct.account()).ok('POST', '/api/invites', { email: 'new@example.com' });
  const post = (path, body) => direct.withKey(undefined).request('POST', path, body);
  const attempts = [
    () => post('/api/setup', { token: 'guess', email: 'a@example.com', password: PASSWORD }),
    () => post('/api/auth/read-link', { token: 'guess' }),
    () => post('/api/auth/use-link', { token: 'guess', password: PASSWORD }),
  ];
  expect(await refusedOf(15, (index) => attempts[index % 3]())).toBe(5);
  expect((await post('/api/auth/read-link', { token: new URL(link).hash.slice(1) })).status).toBe(200);
});
