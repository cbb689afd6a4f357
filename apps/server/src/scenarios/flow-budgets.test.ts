import { expect, test } from 'vitest';
import { connectBillingModel, race, succeeded, tokensUsed, withBudget } from '../testing/budgets.ts';
import { agent, flowOf, get, oneAgent, oneStep, respond } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const calls = (flow, more = {}) => ({ kind: 'flow', config: { flow, input: {}, ...more } });
const asking = oneAgent({ model: 'fake/any' });
const writer = agent({ model: 'fake/any' });
const thrice = (node) =>
  flowOf(
    { loop: { kind: 'each', config: { items: [1, 2, 3], onError: 'collect' } }, one: { ...node, parent: 'loop' } },
    'start>loop',
  );

test('a flow’s day of credits is one, whether it is called directly, as a step, as a tool or nested', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const inner = await user.publish(oneStep(get(api.url)));
  const middle = await user.publish(oneStep(calls(inner)));
  const outer = await user.publish(oneStep(calls(middle)));
  const script = [{ calls: [{ tool: 'look' }] }, { text: 'Done' }];
  const helper = await user.publish(oneAgent({ script }, { look: calls(inner, { input: { message: 'Go' } }) }));
  const slugs = [inner, middle, outer, helper];
  expect(succeeded(await race(4, (n) => user.call(slugs[n])))).toBe(4);

  await user.publish(withBudget(oneStep(get(api.url)), { day: { credits: 11 } }), inner);
  await race(24, (n) => user.call(slugs[n % 4]));
  expect(api.requests.length).toBe(11);
  await bridle.restart();
  expect((await user.call(outer)).body).toMatchObject({
    status: 402,
    detail: expect.stringContaining(`The sub-flow ${inner}’s budget of 11 credits a day`),
  });
  expect([(await user.call(inner)).status, (await user.call(helper)).body.calls[0].error.code]).toEqual([
    402,
    'budget_exceeded',
  ]);
  expect([(await user.ok('GET', '/api/usage')).total.credits, api.requests.length]).toEqual([11, 11]);
});

test('a sub-flow’s month of tokens holds for all its callers, and usage counts them once', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const inner = await user.publish(withBudget(asking, { month: { tokens: 1000 } }));
  const middle = await user.publish(oneStep(calls(inner)));
  const slugs = [inner, middle, await user.publish(oneStep(calls(middle)))];
  expect(succeeded(await race(30, (n) => user.call(slugs[n % 3])))).toBe(9);
  await bridle.restart();
  expect(await race(3, (n) => user.call(slugs[n]))).toEqual([402, 402, 402]);
  expect([model.billed(), await tokensUsed(user)]).toEqual([938, 938]);
});

test('a sub-flow’s budget for a run holds for each call of it, and its caller’s for all of them', async () => {
  const user = await bridle.account();
  const [api, model] = [await startApi(), await connectBillingModel(user)];
  const fetching = await user.publish(withBudget(thrice(get(api.url)), { run: { credits: 2 } }));
  await user.run(thrice(calls(fetching)));
  expect(api.requests.length).toBe(6);
  await user.run(withBudget(thrice(calls(fetching)), { run: { credits: 5 } }));
  expect(api.requests.length).toBe(11);

  const writing = await user.publish(withBudget(thrice(writer), { run: { tokens: 270 } }));
  await user.run(thrice(calls(writing)));
  expect(model.billed()).toBe(3 * 200);
});

test('what a call of a sub-flow spent before it parked still counts after a restart', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const nodes = { first: get(api.url), ask: { kind: 'approval', config: { message: 'Go on?' } }, second: get(api.url) };
  const edges = 'start>first first>ask ask:approved>second';
  const inner = await user.publish(withBudget(flowOf(nodes, edges), { run: { credits: 1 } }));
  const { run } = await user.run(oneStep(calls(inner)));
  await bridle.restart();
  await user.decide((await user.approvals(run))[0], 'approve');
  expect([(await user.until(run, 'failed')).error.code, api.requests.length]).toEqual(['budget_exceeded', 1]);
});

test('a retry obeys today’s budget, lower or higher', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const flow = (credits) => withBudget(oneStep(get(api.url)), { day: { credits } });
  const retry = async (id, status) => user.until((await user.ok('POST', `/api/runs/${id}/retry`)).id, status);
  const slug = await user.publish(flow(0));
  const refused = await user.call(slug);
  await user.publish(flow(1), slug);
  await retry(refused.run, 'succeeded');

  const gone = await startApi();
  await gone.close();
  const failed = await user.call(await user.publish(withBudget(oneStep(get(gone.url)), { day: { credits: 9 } }), slug));
  await user.publish(flow(1), slug);
  expect((await retry(failed.run, 'failed')).error.detail).toMatch(/budget of 1 credits a day/);
});

test('a test’s retry obeys today’s draft, and the published day', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const flow = (budget) => withBudget(oneStep(get(api.url)), budget);
  const slug = await user.publish(flow({ run: { credits: 0 }, day: { credits: 1 } }));
  const tested = async (status) => user.until((await user.ok('POST', `/api/flows/${slug}/test`, {})).id, status);
  const { id } = await tested('failed');
  await user.ok('PUT', `/api/flows/${slug}`, flow(undefined));
  await user.until((await user.ok('POST', `/api/runs/${id}/retry`)).id, 'succeeded');
  expect((await tested('failed')).error.detail).toMatch(/published flow’s budget of 1 credits a day/);
});

test.each(['itself', 'a sub-flow'])('a parked run obeys the budget that %s got while it waited', async (whose) => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const nodes = { ask: { kind: 'approval', config: { message: 'Go?' } }, helper: writer, reply: respond(1) };
  const flow = flowOf(nodes, 'start>ask ask:approved>helper helper>reply');
  const slug = await user.publish(withBudget(flow, { day: { tokens: 100_000 } }));
  const { run } = await (whose === 'itself' ? user.call(slug) : user.run(oneStep(calls(slug))));
  await user.publish(withBudget(flow, { day: { tokens: 10 } }), slug);
  await user.decide((await user.approvals(run))[0], 'approve');
  expect([(await user.until(run, 'failed')).error.code, model.requests.length]).toEqual(['budget_exceeded', 0]);
});

test('a replay that asks the model obeys the published budget and that of its key', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const slug = await user.publish(asking);
  const { run } = await user.call(slug);
  async function replay(caller) {
    await user.ok('PUT', `/api/flows/${slug}`, oneAgent({ model: 'fake/any', prompt: 'Another' }));
    const { id } = await caller.ok('POST', `/api/runs/${run}/replay`, { liveModel: true });
    return (await user.until(id, 'failed')).error.detail;
  }
  const { id, key } = await user.ok('POST', '/api/keys', { name: 'Script' });
  await user.ok('PUT', `/api/budgets/key/${id}`, { day: { tokens: 0 } });
  expect(await replay(bridle.withKey(key))).toMatch(/key’s budget/);
  await user.publish(withBudget(asking, { day: { tokens: 100 } }), slug);
  expect([await replay(user), model.requests.length]).toEqual([expect.stringMatching(/published flow’s budget/), 1]);
});
