import { afterEach, expect, test } from 'vitest';
import { parseEvents } from '../testing/api-user.ts';
import { oneAgent, oneStep, post, set, tool } from '../testing/flows.ts';
import { connectModel, json, PASSWORD, startApi, startBridle } from '../testing/harness.ts';
import { cookiesOf } from '../testing/people.ts';
import { areKept, daysAgo, lookNow, prune } from '../testing/retention.ts';
import { publishForShop } from '../testing/site-visitor.ts';

const bridle = await startBridle();
const user = await bridle.account();

// Or a pass that the timer begins could remove what a test is still setting up.
afterEach(() => prune(user, { days: null, ledgerDays: null }));

const join = (more = {}) => oneStep(tool('text_join', { parts: ['a'] }, more));
const rowsOf = (table, run) =>
  bridle.withDatabase((database) => database.selectFrom(table).selectAll().where('run_id', '=', run).execute());

function triggered(trigger, step) {
  const flow = oneStep(step);
  flow.nodes[0].config = { triggers: [{ id: 'it', enabled: true, ...trigger }] };
  return flow;
}

test('by default a run goes 30 days after its end, with all that is its own, and the accounts stay true', async () => {
  const api = await startApi();
  const slug = await user.publish(oneStep(post(api.url, { approval: 'always' })));
  const approved = async () => {
    const { run } = await user.call(slug);
    await user.decide((await user.approvals(run))[0], 'approve');
    return (await user.until(run, 'succeeded')).id;
  };
  const ancient = await daysAgo(401, approved);
  const old = await daysAgo(31, async () => {
    const run = await approved();
    await user.ok('POST', `/api/flows/${slug}/tests`, { run, name: 'Kept' });
    return run;
  });
  const young = await daysAgo(29, approved);
  const usage = `/api/usage?from=${new Date(Date.now() - 402 * 86_400_000).toISOString()}&to=${new Date().toISOString()}`;
  const accounts = async () => [await user.ok('GET', '/api/credits'), await user.ok('GET', usage)];
  const before = await accounts();

  // A pass that began under one of the clocks above must be over, or it would count as the one that is due.
  await lookNow();
  // Nobody has set anything: the pass that is due removes them.
  await daysAgo(-1 / 24, lookNow);
  expect(await areKept(user, ancient, old, young)).toEqual([false, false, true]);
  expect([await rowsOf('run_events', old), await rowsOf('approvals', old)]).toEqual([[], []]);
  expect((await user.request('GET', `/api/runs/${old}`)).body.detail).toContain('Old runs are removed');
  expect(await accounts()).toEqual(before);
  expect(before[0].spent).toBeGreaterThan(0);
  expect((await user.ok('GET', '/api/credits/ledger')).items.map(({ run }) => run)).toEqual([young, old]);
  expect((await user.ok('POST', `/api/flows/${slug}/test-results`, {})).items).toMatchObject([{ passed: true }]);
  expect(await user.ok('GET', '/api/retention')).toMatchObject({
    days: 30,
    gigabytes: 10,
    status: {
      oldestRunAt: (await user.read(young)).startedAt,
    },
  });
});

test('a run that waits is kept at any age, and is young when it ends', async () => {
  const slug = await user.publish(join({ approval: 'always', approvalTimeout: 21 * 86_400 }));
  const { run } = await daysAgo(10, () => user.call(slug));
  await prune(user, { days: 1 });
  await user.decide((await user.approvals(run))[0], 'approve');
  await user.until(run, 'succeeded');
  await prune(user, { days: 1 });
  expect(await areKept(user, run)).toEqual([true]);
});

test('run.lastSuccessAt outlives its run', async () => {
  const slug = await user.publish(oneStep(set('{{ run.lastSuccessAt }}')));
  await daysAgo(62, () => user.call(slug));
  const last = await user.read((await daysAgo(31, () => user.call(slug))).run);
  expect((await prune(user)).lastRemoval).toMatchObject({ runsByAge: 2, runsBySize: 0, charges: 0 });
  expect([await areKept(user, last.id), (await user.call(slug)).body]).toEqual([[false], last.startedAt]);
});

test('a chat keeps its turns until it is deleted, and an agent its memory while the conversation goes on', async () => {
  const provider = await connectModel(user, () => ({ text: 'ok' }));
  const slug = await user.publish(oneAgent({ model: 'fake/any', prompt: '{{ input.text }}', memory: true }));
  const say = async (conversation, text) =>
    (await user.call(slug, { text }, { 'bridle-conversation': conversation })).run;
  const chat = `/api/conversations/${(await user.ok('POST', '/api/conversations', {})).id}`;
  const [turn, going, silent] = await daysAgo(50, async () => [
    (await user.request('POST', `${chat}/messages`, { text: 'Hi' })).run,
    await say('going', 'first words'),
    await say('silent', 'Hi'),
  ]);
  await daysAgo(25, () => say('going', 'more'));
  await prune(user);
  expect(await areKept(user, turn, going, silent)).toEqual([true, true, false]);
  await say('going', 'again');
  expect(provider.requests.at(-1).text).toContain('first words');

  await user.ok('DELETE', chat);
  await prune(user);
  expect(await areKept(user, turn)).toEqual([false]);
});

test('erasing a customer takes a note whose run is gone', async () => {
  const call = { name: 'remember_memory', arguments: { text: 'Likes tea' } };
  await connectModel(user, (_request, index) => (index === 0 ? { calls: [call] } : { text: 'ok' }));
  await user.ok('PUT', '/api/chat/settings', { memory: true });
  const { id } = await user.ok('POST', '/api/conversations', { tools: ['remember_memory'], customer: 'ann' });
  const turn = await daysAgo(40, async () => {
    const { run } = await user.request('POST', `/api/conversations/${id}/messages`, { text: 'Hi' });
    await user.decide((await user.approvals(run))[0], 'approve');
    const resumed = await user.request('POST', `/api/conversations/${id}/resume`);
    expect(parseEvents(resumed.text).at(-1).status).toBe('succeeded');
    return run;
  });
  await user.ok('DELETE', `/api/conversations/${id}`);
  await prune(user);
  expect([await areKept(user, turn), (await user.ok('GET', '/api/notes')).items.length]).toEqual([[false], 1]);
  await user.ok('DELETE', '/api/customers/ann');
  expect((await user.ok('GET', '/api/notes')).items).toEqual([]);
});

test('a delivery is known for 30 days without its run, and for as long as its run is kept', async () => {
  const slug = await user.publish(triggered({ kind: 'webhook', wait: true }, set(1)));
  const path = new URL((await user.ok('POST', `/api/flows/${slug}/webhooks/it/url`)).url).pathname;
  const deliver = (id) => bridle.withKey(undefined).request('POST', path, {}, { 'webhook-id': id });
  // All this is eight days ago, since PostgreSQL's clock cannot be put forward.
  const [old, recent] = [await daysAgo(53, () => deliver('old')), await daysAgo(37, () => deliver('recent'))];
  await daysAgo(8, async () => {
    await prune(user, { days: null });
    expect((await deliver('old')).run).toBe(old.run);

    await prune(user, { days: 1 });
    expect(await areKept(user, old.run, recent.run)).toEqual([false, false]);
    expect(await deliver('recent')).toMatchObject({ status: 202, body: { run: recent.run, duplicate: true } });
  });
  await prune(user, { days: null });
  expect([await rowsOf('idempotency_keys', old.run), await rowsOf('idempotency_keys', recent.run)]).toEqual([[], []]);
});

test('a schedule’s latest run is kept, and is not retried twice when its retry is gone', async () => {
  const api = await startApi((_request, response) => json(response, {}, 400));
  const began = new Date(Date.now() - 50 * 86_400_000);
  const cron = `0 0 ${began.getUTCDate()} ${began.getUTCMonth() + 1} *`;
  const yearly = triggered({ kind: 'schedule', cron, timezone: 'UTC', catchUp: true }, post(api.url));
  const slug = await daysAgo(52, () => user.publish(yearly));
  const [run, retry] = await daysAgo(49, async () => {
    await lookNow();
    const { id } = await user.until((await user.ok('GET', `/api/runs?flow=${slug}`)).items[0].id, 'failed');
    return [id, (await user.until((await user.ok('POST', `/api/runs/${id}/retry`)).id, 'failed')).id];
  });
  await prune(user);
  expect(await areKept(user, run, retry)).toEqual([true, false]);
  expect((await user.request('POST', `/api/runs/${run}/retry`)).body.detail).toContain('retried already');
});

test('expired sessions and websites’ tokens go, and others stay', async () => {
  await connectModel(user, () => ({ text: 'ok' }));
  const slug = await publishForShop(user, oneAgent({ model: 'fake/any', prompt: '{{ input.message }}' }));
  const begin = async () => {
    await user.ok('POST', `/api/flows/${slug}/site-tokens`, { conversation: 'c' });
    return bridle
      .withKey(undefined)
      .request('POST', '/api/auth/sign-in/email', { email: user.email, password: PASSWORD });
  };
  const signedIn = await begin();
  const counts = () =>
    bridle.withDatabase((database) =>
      Promise.all(
        ['session', 'site_tokens'].map(
          async (table) => (await database.selectFrom(table).selectAll().execute()).length,
        ),
      ),
    );
  expect(await daysAgo(400, () => begin().then(counts))).toEqual([2, 2]);
  await prune(user);
  expect(await counts()).toEqual([1, 1]);
  expect((await bridle.withKey(undefined).request('GET', '/api/flows', undefined, cookiesOf(signedIn))).status).toBe(
    200,
  );
});

test('a member sees the limits and no more, and a change is checked and recorded', async () => {
  await prune(user, { days: 90, gigabytes: null });
  const member = await bridle.account({ admin: false });
  expect(await member.ok('GET', '/api/retention')).toEqual({
    days: 90,
    gigabytes: null,
    ledgerDays: 400,
    status: null,
  });
  const refused = await user.request('PUT', '/api/retention', { days: 0, gigabytes: 1, ledgerDays: 1 });
  expect([refused.status, refused.body.detail]).toEqual([422, expect.stringContaining('days')]);
  expect((await user.ok('GET', '/api/audit?topic=retention')).items[0].detail).toContain('runs: 90; GB: no limit');
});
