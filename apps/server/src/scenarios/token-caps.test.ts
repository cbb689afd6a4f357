import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { connectBillingModel, race, succeeded } from '../testing/budgets.ts';
import { capsOf, entriesOf } from '../testing/caps.ts';
import { oneAgent, oneStep } from '../testing/flows.ts';
import { onPostgres, startBridle } from '../testing/harness.ts';
import { callTo } from '../testing/own-tools.ts';
import { daysAgo, prune } from '../testing/retention.ts';

const bridle = await startBridle();
const admin = await bridle.account();
const second = onPostgres ? await bridle.addServer() : undefined;
const asAdmin = second?.as(admin) ?? admin;
const member = () => bridle.account({ admin: false });
const asking = oneAgent({ model: 'fake/any' });
const setCap = (user, cap, provider = 'fake') => asAdmin.request('PUT', capsOf(user, `/token-caps/${provider}`), cap);
const usageOf = async (user) => (await user.ok('GET', '/api/usage/shared-providers')).items;
const tokensOf = async (user) => (await usageOf(user))[0].tokens.month;

/** Each step takes 100 tokens. */
async function shareModel(options?) {
  const model = await connectBillingModel(admin, options);
  await admin.ok('PUT', '/api/providers/fake/sharing', { shared: true });
  onTestFinished(() => admin.ok('DELETE', '/api/providers/fake'));
  return model;
}

test('calls at once, in every process, use a cap on a shared provider and no more', async () => {
  const [model, user, other] = [await shareModel(), await member(), await member()];
  const slug = await user.publish(asking);
  await user.call(slug);
  await other.run(asking);
  await setCap(user, { day: 1000 });
  const callers = [user, second?.as(user) ?? user];
  // The last has room for its input at the worst and a part of its answer.
  expect(succeeded(await race(40, (n) => callers[n % 2].call(slug)))).toBe(8);
  expect(model.billed()).toBe(100 + 938);
  const usage = [{ provider: 'fake', cap: { day: 1000 }, tokens: { day: 938, month: 938, lastMonth: 0 } }];
  expect([await usageOf(user), (await asAdmin.ok('GET', capsOf(user))).providers]).toEqual([usage, usage]);
  expect((await user.call(slug)).body).toMatchObject({
    status: 402,
    detail: expect.stringMatching(
      /shared provider "fake", the workspace’s cap of 1000 tokens a day has 62 left.* An admin of the server can raise or lift/,
    ),
  });
  expect([(await other.run(asking)).status, await tokensOf(other)]).toEqual([200, 200]);

  await asAdmin.ok('DELETE', capsOf(user, '/token-caps/fake'));
  expect((await user.call(slug)).status).toBe(200);
  expect(await entriesOf(user, 'provider')).toEqual([
    `${admin.email} provider.cap_set: From no cap to 1000 tokens a day`,
    `${admin.email} provider.cap_lifted: It was 1000 tokens a day`,
  ]);
});

test('every way to a model is counted, and is closed by a cap', async () => {
  const [model, user] = [await shareModel(), await member()];
  const slug = await user.publish(asking);
  const outer = await user.publish(oneStep(callTo(slug)));
  const chat = await user.ok('POST', '/api/conversations', { model: 'fake/any' });
  const ways = {
    endpoint: [`/run/${slug}`, { message: 'Go' }],
    'sub-flow': [`/run/${outer}`, { message: 'Go' }],
    openai: ['/v1/chat/completions', { model: slug, messages: [{ role: 'user', content: 'Go' }] }],
    chat: [`/api/conversations/${chat.id}/messages`, { text: 'Go' }],
    'stateless chat': ['/api/chat', { model: 'fake/any', messages: [{ role: 'user', text: 'Go' }] }],
  };
  for (const [name, [path, body]] of Object.entries(ways)) {
    const before = model.billed();
    await user.request('POST', path, body);
    expect([model.billed(), await tokensOf(user)], name).toEqual([before + 100, before + 100]);
  }
  await setCap(user, { month: model.billed() });
  const { length } = model.requests;
  for (const [name, [path, body]] of Object.entries(ways))
    expect((await user.request('POST', path, body)).text, name).toContain('tokens a month is used up');
  expect(model.requests).toHaveLength(length);
});

test('a cap holds from the next model step of a run under way', async () => {
  const gate = Promise.withResolvers();
  const [model, user] = [await shareModel({ before: () => gate.promise }), await member()];
  const flow = oneAgent({ model: 'fake/any' });
  const agent = flow.nodes.find(({ kind }) => kind === 'agent');
  flow.nodes.push({ ...agent, id: 'next' });
  flow.edges.push({ ...flow.edges[0], from: agent.id, to: 'next' });
  const answer = user.run(flow);
  await eventually(() => expect(model.requests).toHaveLength(1));
  await setCap(user, { day: 100 });
  gate.resolve();
  expect([(await answer).status, model.requests.length, await tokensOf(user)]).toEqual([402, 1, 100]);
});

test('a workspace’s own provider of the same name is neither counted nor capped', async () => {
  const [, user] = [await shareModel(), await bridle.account()];
  await setCap(user, { month: 0 });
  const own = await connectBillingModel(user);
  expect([(await user.run(asking)).status, own.billed(), await tokensOf(user)]).toEqual([200, 100, 0]);
  await user.ok('DELETE', '/api/providers/fake');
  expect((await user.run(asking)).status).toBe(402);

  expect([(await admin.run(asking)).status, await usageOf(admin)]).toEqual([200, []]);
  expect((await setCap(admin, { day: 1 })).body.detail).toContain('which shares it');
  expect((await setCap(user, { day: 1 }, 'unknown')).status).toBe(404);
  for (const cap of [{}, { day: -1 }, { week: 1 }]) expect((await setCap(user, cap)).status).toBe(422);
});

test('another workspace is no way round a cap', async () => {
  const [model, user] = [await shareModel(), await member()];
  await setCap(user, { day: 5000 });
  const made = await bridle.inWorkspace(user, (await user.ok('POST', '/api/workspaces', { name: 'Another' })).id);
  expect([(await made.run(asking)).status, model.billed()]).toEqual([402, 0]);
  await setCap(made, { day: 5000 });
  expect((await made.run(asking)).status).toBe(200);
});

test('deleting a capped workspace is no way round either cap', async () => {
  const [, user] = [await shareModel(), await member()];
  await setCap(user, { day: 5000 });
  await asAdmin.ok('PUT', capsOf(user, '/cap'), { credits: 10 });
  await user.ok('DELETE', `/api/workspaces/${user.workspace}`);
  const { items } = await asAdmin.ok('GET', `/api/admin/workspaces?q=${user.email}`);
  expect(items).toMatchObject([{ cap: 0, providers: [{ provider: 'fake', cap: { month: 0 } }] }]);
  expect((await setCap(user, { day: 1 })).status).toBe(404);
});

test('a step that a restart interrupted counts on the provider, with or without a cap', async () => {
  const model = await shareModel({ before: async (_request, index) => index < 2 && new Promise(() => {}) });
  const users = [await member(), await member()];
  await setCap(users[0], { day: 1_000_000 });
  // Calls that wait, since a queued run could go to the second server, which is not restarted.
  const calls = Promise.allSettled(users.map((user) => user.run(asking)));
  await eventually(() => expect(model.requests).toHaveLength(2));
  await bridle.restart();
  await calls;
  for (const user of users) {
    const [{ id }] = (await user.ok('GET', '/api/runs')).items;
    const { tokens } = await user.until(id, 'succeeded');
    expect([tokens > 100, await tokensOf(user)]).toEqual([true, tokens]);
  }
});

test('last month’s tokens are shown, leave this month’s cap alone, and are pruned a month later', async () => {
  const [, user] = [await shareModel(), await member()];
  const slug = await user.publish(asking);
  for (const days of [70, new Date().getUTCDate() + 1]) await daysAgo(days, () => user.call(slug));
  await setCap(user, { month: 200 });
  expect((await user.call(slug)).status).toBe(200);
  await prune(admin);
  expect((await usageOf(user))[0].tokens).toEqual({ day: 100, month: 100, lastMonth: 100 });
  const hours = (database) =>
    database.selectFrom('provider_usage').selectAll().where('owner', '=', user.workspace).execute();
  expect(await bridle.withDatabase(hours)).toHaveLength(2);
});
