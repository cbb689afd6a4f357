import { sql } from '@bridle/store/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { race, succeeded, withBudget } from '../testing/budgets.ts';
import { flowOf, get, oneAgent, oneStep, post, tool } from '../testing/flows.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const as = (customer) => ({ 'bridle-customer': customer });

test('however many runs race, a flow sends no call past its day’s budget, also after a restart, until the next day', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const slug = await user.publish(withBudget(oneStep(post(api.url)), { day: { credits: 7 }, month: { credits: 10 } }));
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2031, 4, 30, 12), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  expect([succeeded(await race(40, () => user.call(slug))), api.requests.length]).toEqual([7, 7]);
  await bridle.restart();
  expect((await user.call(slug)).body).toMatchObject({
    status: 402,
    code: 'budget_exceeded',
    detail: expect.stringMatching(/flow’s budget of 7 credits a day .* 31 May 2031, 00:00 UTC/),
  });
  vi.setSystemTime(Date.UTC(2031, 4, 31));
  expect(succeeded(await race(10, () => user.call(slug)))).toBe(3);
  vi.setSystemTime(Date.UTC(2031, 5, 1));
  expect(succeeded(await race(10, () => user.call(slug)))).toBe(7);
});

test('a run’s budget covers its loops, and a call that reached nobody takes none of it', async () => {
  const user = await bridle.account({ credits: 10 });
  const [api, gone] = [await startApi(), await startApi()];
  await gone.close();
  const nodes = {
    lost: post(gone.url),
    loop: { kind: 'each', config: { items: [1, 2, 3, 4, 5], concurrency: 5, onError: 'collect' } },
    call: { ...get(api.url), parent: 'loop' },
  };
  await user.run(withBudget(flowOf(nodes, 'start>lost lost:error>loop'), { run: { credits: 3 } }));
  expect([api.requests.length, await user.ok('GET', '/api/credits')]).toEqual([3, { balance: 7, spent: 3 }]);
});

test('a key’s and a customer’s budgets hold at once, count what came before, and touch nobody else', async () => {
  const [user, other] = [await bridle.account(), await bridle.account()];
  const flow = oneStep(tool('date_time', {}));
  const slug = await user.publish(flow);
  const calls = async (count, customer, caller = user) =>
    succeeded(await race(count, () => caller.call(slug, {}, as(customer))));
  await calls(2, 'ann');
  const set = await user.ok('PUT', '/api/budgets/customer/ann', { day: { credits: 5 } });
  await user.ok('PUT', '/api/budgets/customer/*', { month: { credits: 1 } });
  await other.publish(flow, slug);
  expect([set.spent.day.credits, await calls(9, 'ann'), await calls(3, 'bob'), await calls(3, 'bob', other)]).toEqual([
    2, 3, 1, 3,
  ]);
  await user.ok('DELETE', '/api/budgets/customer/*');
  expect(await calls(2, 'bob')).toBe(2);

  const { id, key } = await user.ok('POST', '/api/keys', { name: 'Site', flow: slug });
  await user.ok('PUT', `/api/budgets/key/${id}`, { day: { credits: 2 } });
  expect([await calls(5, 'cy', bridle.withKey(key)), await calls(1, 'cy')]).toEqual([2, 1]);
  expect((await other.request('PUT', `/api/budgets/key/${id}`, {})).status).toBe(404);
  expect((await other.ok('GET', '/api/budgets')).items).toEqual([]);
});

test('flows’ budgets are listed when asked for: the live one, the draft’s, and no other account’s', async () => {
  const [user, other] = [await bridle.account(), await bridle.account()];
  const budgeted = (budget) => ({
    format: 1,
    name: 'Capped',
    nodes: [{ id: 'start', kind: 'start', config: { budget } }],
    edges: [],
  });
  const [budget, draft] = [{ day: { credits: 3 } }, { run: { tokens: 9 } }];
  const slug = await user.publish(budgeted(budget));
  await user.ok('PUT', `/api/flows/${slug}`, budgeted(draft));
  await user.publish(budgeted({}));
  expect(await user.ok('GET', '/api/budgets')).toEqual({ items: [], next: null });
  expect(await user.ok('GET', '/api/budgets?flows=true')).toMatchObject({
    items: [],
    flows: [{ slug, budget, draft }],
  });
  expect((await other.ok('GET', '/api/budgets?flows=true')).flows).toEqual([]);
});

test('usage, the ledger and the runs agree, by every dimension, and the first two outlast the runs', async () => {
  const user = await bridle.account();
  await connectModel(user, ({ results }) => ({
    ...(results.length ? { text: 'Done' } : { calls: [{ name: 'clock' }] }),
    usage: { input: 7, output: 3 },
  }));
  const asking = await user.publish({
    ...oneAgent({ model: 'fake/any' }, { clock: tool('date_time', {}) }),
    name: 'Asking',
  });
  const failing = await user.publish({ ...oneStep(tool('json_parse', { text: '{' })), name: 'Failing' });
  await race(3, () => user.call(asking, {}, as('=cmd()')));
  await race(2, () => user.call(failing));
  const runs = (await user.ok('GET', '/api/runs')).items;
  const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
  expect([sum(runs, 'credits'), sum(runs, 'tokens')]).toEqual([5, 60]);
  await user.until((await user.ok('POST', `/api/runs/${runs[0].id}/replay`, {})).id, 'failed');
  await bridle.withDatabase((database) => database.deleteFrom('runs').execute());
  await bridle.restart();

  const { total, series } = await user.ok('GET', '/api/usage');
  expect(total).toMatchObject({ credits: 5, tokens: 60, runs: 5, failures: 2 });
  expect([series.length, sum(series, 'tokens'), series[0].meanMs]).toEqual([30, 60, null]);
  const grouped = async (query) =>
    (await user.ok('GET', `/api/usage?${query}`)).groups.map(
      ({ label, credits, tokens }) => `${label} ${credits} ${tokens}`,
    );
  expect(await grouped('by=flow')).toEqual(['Asking 3 60', 'Failing 2 0']);
  expect(await grouped('by=node')).toEqual(['Asking: clock 3 0', 'Failing: step 2 0', 'Asking: helper 0 60']);
  expect(await grouped('by=tool')).toEqual(['date_time 3 0', 'json_parse 2 0']);
  expect(await grouped(`by=customer&flow=${failing}`)).toEqual(['No customer 2 0']);
  expect(await grouped('by=key')).toEqual([expect.stringMatching(/ 5 60$/)]);

  const ledger = (await user.request('GET', '/api/credits/ledger.csv')).text.trim().split('\r\n');
  expect([ledger.length, ledger.at(-1)]).toEqual([
    6,
    expect.stringMatching(/"Asking","clock","date_time","key_\w+","'=cmd\(\)",1$/),
  ]);
  expect((await user.request('GET', '/api/usage.csv?by=customer')).text).toMatch(/Z","'=cmd\(\)",3,60,\d/);
  expect((await user.request('GET', '/api/usage?interval=hour&from=2020-01-01T00:00:00Z')).body.detail).toMatch(
    /limit is 1000/,
  );
});

test('totals that are read in several slices count each row once', async () => {
  const user = await bridle.account();
  const { id } = (await user.ok('GET', '/api/accounts')).items.find(({ email }) => email === user.email);
  const from = Date.UTC(2020, 0, 1);
  // 700 customers in each of 48 hours. Each spends their number in credits, and a run takes the hour's in ms.
  const fill = `
    with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n < 33599)
    insert into usage select '${id}', ${from} + n / 700 * 3600000, '', '', 'c' || (n % 700), '', '', n % 700, 2, 1, 0, n / 700
    from numbers`;
  await bridle.withDatabase((database) => sql.raw(fill).execute(database));
  const { total, series, groups } = await user.ok(
    'GET',
    '/api/usage?by=customer&from=2020-01-01T00:00:00Z&to=2020-01-03T00:00:00Z',
  );
  expect(total).toEqual({ credits: 48 * 350 * 699, tokens: 67200, runs: 33600, failures: 0, meanMs: 23.5 });
  expect(series).toMatchObject([11.5, 35.5].map((meanMs) => ({ runs: 16800, meanMs })));
  expect(groups.map(({ id, credits }) => [id, credits])).toEqual(
    Array.from({ length: 100 }, (_, rank) => [`c${699 - rank}`, 48 * (699 - rank)]),
  );
});

test('an admin’s grant can be spent at once', async () => {
  const [admin, user] = [await bridle.account(), await bridle.account({ admin: false, credits: 1 })];
  const slug = await user.publish(oneStep(tool('date_time', {})));
  const { items } = await admin.ok('GET', '/api/accounts');
  const grants = ({ email }) => `/api/accounts/${items.find((account) => account.email === email).id}/grants`;
  expect(succeeded(await race(3, () => user.call(slug)))).toBe(1);
  expect((await user.request('POST', grants(user), { credits: 9 })).status).toBe(403);
  expect(await admin.ok('POST', grants(user), { credits: 2 })).toEqual({ balance: 2 });
  expect(succeeded(await race(5, () => user.call(slug)))).toBe(2);
  expect((await admin.request('POST', grants(admin), { credits: 2 })).body.detail).toMatch(/no cap/);
});
