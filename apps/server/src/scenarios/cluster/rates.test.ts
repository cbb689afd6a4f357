import { limits } from '@bridle/flow';
import { runSql } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { flowOf, respond } from '../../testing/flows.ts';
import { PASSWORD, startBridle } from '../../testing/harness.ts';
import { prune } from '../../testing/retention.ts';

const bridle = await startBridle({ BRIDLE_TRUSTED_PROXIES: '127.0.0.1' });
const other = await bridle.addServer();
const owner = await bridle.account();
const owners = [owner, other.as(owner)];
const strangers = [bridle.withKey(undefined), other.as({})];
const query = (text) => runSql(bridle.place.databaseUrl, text);
const startingWith = (config) => flowOf({ start: { kind: 'start', config }, reply: respond(1) }, 'start>reply');

/** Sends calls to both servers at once, and counts the answers by status. */
async function race(users, count, call) {
  const answers = await Promise.all(Array.from({ length: count }, (_, index) => call(users[index % 2], index)));
  return Object.fromEntries(
    Map.groupBy(answers, ({ status }) => status)
      .entries()
      .map(([status, { length }]) => [status, length]),
  );
}

async function webhookOf(settings) {
  const slug = await owner.publish(
    startingWith({ triggers: [{ kind: 'webhook', id: 'hook', enabled: true, ...settings }] }),
  );
  const own = `/api/flows/${slug}/webhooks/hook`;
  return { own, path: new URL((await owner.ok('POST', `${own}/url`)).url).pathname };
}

test('two servers share a flow’s rate, and a refusal says when there is room', async () => {
  const slug = await owner.publish(startingWith({ rate: 5 }));
  expect(await race(owners, 16, (user) => user.call(slug))).toEqual({ 200: 5, 429: 11 });
  await query('update rate_counts set expires_at = expires_at - 30000');
  const retryAfter = Number((await owners[1].call(slug)).headers.get('retry-after'));
  expect([retryAfter > 0, retryAfter <= 30]).toEqual([true, true]);
  await query(`update rate_counts set expires_at = expires_at - ${retryAfter * 1000}`);
  expect((await owner.call(slug)).status).toBe(200);
});

test('two servers share a webhook’s rate, and a delivery that reaches both counts once', async () => {
  const { path } = await webhookOf({ rate: 4 });
  const repeat = (user) => user.request('POST', path, {}, { 'idempotency-key': 'same' });
  expect(await race(strangers, 2, repeat)).toEqual({ 202: 2 });
  expect(await race(strangers, 8, (user, index) => user.request('POST', path, { index }))).toEqual({ 202: 3, 429: 5 });
});

test('two servers share the count of wrongly signed large bodies, also of no declared length', async () => {
  const { own, path } = await webhookOf({ signature: 'github' });
  await owner.ok('PUT', `${own}/secret`, { secret: 'the secret of this test' });
  const large = JSON.stringify('x'.repeat(limits.webhookForgeryBytes));
  const headers = { 'x-hub-signature-256': `sha256=${'0'.repeat(64)}` };
  const inChunks = ({ server }) =>
    fetch(server.url + path, { method: 'POST', headers, body: new Blob([large]).stream(), duplex: 'half' });
  const most = limits.webhookForgeriesPerMinute;
  expect(await race([bridle, other], most + 2, inChunks)).toEqual({ 401: most, 429: 2 });
});

test('two servers share the count of guesses, which names nobody and is removed once it is over', async () => {
  const { email } = await bridle.account();
  const signIn = (password) => (user) =>
    user.request('POST', '/api/auth/sign-in/email', { email, password }, { 'x-forwarded-for': '192.0.2.7' });
  expect(await race(strangers, 2, signIn(PASSWORD))).toEqual({ 200: 2 });
  expect(await race(strangers, 13, signIn('a guess'))).toEqual({ 401: limits.guessesPerMinute, 429: 3 });

  const keys = (await query('select key from rate_counts')).map(({ key }) => key);
  expect(keys.join('')).toMatch(/^[\da-f]+$/);
  await prune(owner);
  expect((await signIn(PASSWORD)(strangers[0])).status).toBe(429);
  await query('update rate_counts set expires_at = expires_at - 61000');
  await prune(owner);
  expect(await query('select key from rate_counts')).toEqual([]);
});
