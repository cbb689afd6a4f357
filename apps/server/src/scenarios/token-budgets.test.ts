import { limits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { eventually, parseEvents } from '../testing/api-user.ts';
import { barrier, capOf, connectBillingModel, race, succeeded, tokensUsed, withBudget } from '../testing/budgets.ts';
import { agent, flowOf, oneAgent, oneStep, tool } from '../testing/flows.ts';
import { connectModel, startBridle } from '../testing/harness.ts';
import { daysAgo, prune } from '../testing/retention.ts';

const bridle = await startBridle();
const ASYNC = { prefer: 'respond-async' };
const asking = (config = {}) => oneAgent({ model: 'fake/any', ...config });
/** It reserves over 4,000 tokens, and is estimated at 1,000. */
const PROMPT = 'word '.repeat(800);
const never = () => new Promise(() => {});
const question = { model: 'fake/any', messages: [{ role: 'user', text: 'Go' }] };
const reservations = () => bridle.withDatabase((database) => database.selectFrom('reservations').selectAll().execute());
const asked = (model, count) => eventually(() => expect(model.requests.length).toBe(count));

async function keyWith(user, budget) {
  const { id, key } = await user.ok('POST', '/api/keys', { name: 'Script' });
  await user.ok('PUT', `/api/budgets/key/${id}`, budget);
  return bridle.withKey(key);
}

/** Each sets a budget up, and gives a way to spend it. */
const spenders = {
  async 'a flow’s day'(user, tokens) {
    const slug = await user.publish(withBudget(asking(), { day: { tokens } }));
    return () => user.call(slug);
  },
  async 'a key’s month'(user, tokens) {
    const [slug, caller] = [await user.publish(asking()), await keyWith(user, { month: { tokens } })];
    return (n) => (n % 2 ? caller.call(slug) : caller.request('POST', '/api/chat', question));
  },
  async 'a customer’s day'(user, tokens) {
    const slug = await user.publish(asking({ options: { maxTokens: 100 } }));
    await user.ok('PUT', '/api/budgets/customer/*', { day: { tokens } });
    return () => user.call(slug, {}, { 'bridle-customer': 'ann' });
  },
};

test.each(Object.keys(spenders))('calls at once use %s of tokens, and no more', async (name) => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const statuses = await race(40, await spenders[name](user, 1000));
  // The tenth has room for its input at the worst and a part of its answer.
  expect([succeeded(statuses), statuses.filter((status) => status === 402).length]).toEqual([9, 31]);
  expect([model.billed(), await tokensUsed(user)]).toEqual([938, 938]);
  expect(await reservations()).toEqual([]);
});

test('the parallel steps of one run share its budget', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const nodes = {
    loop: { kind: 'each', config: { items: Array(20).fill(0), concurrency: 20, onError: 'collect' } },
    helper: { ...agent({ model: 'fake/any', options: { maxTokens: 100 } }), parent: 'loop' },
  };
  const { run } = await user.run(withBudget(flowOf(nodes, 'start>loop'), { run: { tokens: 1000 } }));
  expect([model.billed(), (await user.read(run)).tokens]).toEqual([938, 938]);
});

test('a roomy budget lets steps run side by side', async () => {
  const user = await bridle.account();
  await connectBillingModel(user, { before: barrier(50) });
  const slug = await user.publish(withBudget(asking(), { day: { tokens: 1_000_000 } }));
  expect(succeeded(await race(50, () => user.call(slug)))).toBe(50);
});

test('steps wait for room that others only hold, and each gets its whole cap', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { before: barrier(2) });
  const slug = await user.publish(withBudget(asking({ options: { maxTokens: 4000 } }), { day: { tokens: 10_000 } }));
  expect(succeeded(await race(20, () => user.call(slug)))).toBe(20);
  expect(new Set(model.requests.map(capOf))).toEqual(new Set([4000]));
});

test('a step that waits for room can be cancelled, and costs nothing', async () => {
  const user = await bridle.account();
  const gate = Promise.withResolvers();
  const model = await connectBillingModel(user, { before: () => gate.promise });
  const slug = await user.publish(withBudget(asking(), { day: { tokens: 1000 } }));
  const first = user.call(slug);
  await asked(model, 1);
  const { id } = (await user.call(slug, {}, ASYNC)).body;
  await eventually(async () => expect(await user.step(id, 'helper/1')).toBeDefined());
  expect(await user.ok('POST', `/api/runs/${id}/cancel`)).toMatchObject({ status: 'cancelled', tokens: 0 });
  gate.resolve();
  expect([(await first).status, model.requests.length, await tokensUsed(user)]).toEqual([200, 1, 100]);
});

test('an answer that the budget cut short fails, and one that the agent’s own cap did is truncated', async () => {
  const user = await bridle.account();
  await connectBillingModel(user, { output: 5000 });
  const budget = { run: { tokens: 1000 } };
  const cut = await user.run(withBudget(asking(), budget));
  expect(cut.body).toMatchObject({
    status: 402,
    code: 'budget_exceeded',
    detail: expect.stringMatching(/cut it short/),
  });
  expect((await user.read(cut.run)).tokens).toBe(938);
  const capped = await user.run(withBudget(asking({ options: { maxTokens: 500 } }), budget));
  expect(capped.body).toMatchObject({ text: 'Half', truncated: true });
  const chat = await (await keyWith(user, budget)).request('POST', '/api/chat', question);
  expect(chat.body).toMatchObject({ status: 402, code: 'budget_exceeded' });
});

test('under a roomy budget, a long answer is asked for once, streamed or not', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { output: 40_000 });
  const caller = await keyWith(user, { day: { tokens: 400_000 } });
  const { body } = await caller.call(await user.publish(asking()));
  const { text } = await caller.request('POST', '/api/chat', question, { accept: 'text/event-stream' });
  expect([body.text, parseEvents(text).at(-1).answer.text, model.requests.length]).toEqual(['Whole', 'Whole', 2]);
});

test.each([
  [429, 'Request too large on tokens per min (TPM): Limit 30000, Requested 128020.'],
  [400, 'Invalid API parameter, please check the documentation.'],
])('a provider that answers a roomy budget’s cap with %i gets a lower one from then on', async (status, error) => {
  const user = await bridle.account();
  const refusal = { status, error, headers: { 'retry-after': '60' } };
  const model = await connectModel(user, (request) => (capOf(request) > 30_000 ? refusal : { text: 'Done' }));
  const slug = await user.publish(withBudget(asking(), { day: { tokens: 1_000_000 } }));
  expect([(await user.call(slug)).body.text, (await user.call(slug)).body.text]).toEqual(['Done', 'Done']);
  expect(model.requests.map(capOf)).toEqual([limits.budgetedOutputTokens, ...Array(2).fill(limits.reservedTokens)]);
  expect([await tokensUsed(user), await reservations()]).toEqual([30, []]);
});

test('an answer that the model’s own cap cut is truncated, as it is under no budget', async () => {
  const user = await bridle.account();
  const model = await connectModel(user, () => ({ text: 'Half', finish: 'length', usage: { input: 9, output: 4096 } }));
  for (const tokens of [10_000, 100_000]) {
    const { body } = await user.run(withBudget(asking(), { run: { tokens } }));
    expect(body).toMatchObject({ text: 'Half', truncated: true });
  }
  expect(model.requests).toHaveLength(2);
});

test('with less to spare, an answer that outgrows its reservation is asked for again, and the next gets more at once', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { output: 10_000 });
  const slug = await user.publish(withBudget(asking(), { day: { tokens: 200_000 } }));
  const { body, run } = await user.call(slug);
  expect(body).toMatchObject({ text: 'Whole', truncated: false });
  expect((await user.read(run)).tokens).toBe(model.billed());
  await user.call(slug);
  expect(model.requests.map(capOf)).toEqual([limits.reservedTokens, limits.budgetedOutputTokens, 20_000]);
});

test('a stream whose answer outgrows its reservation ends with an error, and not with half an answer', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { output: 40_000 });
  const caller = await keyWith(user, { day: { tokens: 200_000 } });
  const ask = async (body) =>
    parseEvents((await caller.request('POST', '/api/chat', body, { accept: 'text/event-stream' })).text).at(-1);
  expect(await ask(question)).toMatchObject({ type: 'error', detail: expect.stringContaining('options.maxTokens') });
  expect((await ask({ ...question, options: { maxTokens: 50_000 } })).answer.text).toBe('Whole');
  expect(await tokensUsed(user)).toBe(model.billed());
});

test('a step that reasons gets room for that on top of its cap', async () => {
  const user = await bridle.account();
  const model = await connectModel(user, () => ({ text: 'Done' }), 'anthropic');
  const flow = asking({ model: 'fake/claude-sonnet-4-5', options: { maxTokens: 500, reasoning: 'low' } });
  for (const budget of [undefined, { day: { tokens: 1_000_000 } }, { run: { tokens: 3000 } }])
    await user.run(withBudget(flow, budget));
  const [free, roomy, tight] = model.requests.map(capOf);
  expect([free > 3000, roomy, tight]).toEqual([true, free, 3000 - 82]);
});

test('a prompt that may not fit is not sent, whatever its script', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user);
  const slug = await user.publish(withBudget(asking({ prompt: '{{ input.text }}' }), { run: { tokens: 1000 } }));
  const statuses = await race(3, (n) => user.call(slug, { text: ['ሰ', '𠮷', 'a'][n].repeat(400) }));
  expect([statuses, model.requests.length]).toEqual([[402, 402, 200], 1]);
});

test('an agent’s later steps go by the input that the provider reported', async () => {
  const user = await bridle.account();
  const usage = { input: 500, output: 20 };
  const model = await connectModel(user, () => ({ calls: [{ name: 'clock' }], usage }));
  const flow = oneAgent({ model: 'fake/any', prompt: 'word '.repeat(400) }, { clock: tool('date_time', {}) });
  const { body, run } = await user.run(withBudget(flow, { run: { tokens: 4000 } }));
  expect(body.detail).toMatch(/flow’s budget of 4000 tokens a run has 360 left, and this model step’s input may take/);
  expect([model.requests.length, (await user.read(run)).tokens]).toEqual([7, 3640]);
});

test('replies and results in memory go by the provider’s counts, and those that a caller gives do not', async () => {
  const user = await bridle.account();
  const model = await connectModel(user, ({ text, body }) => {
    const isAsked = body.messages.at(-1).role === 'user';
    const usage = { input: Math.ceil(text.length / 4), output: isAsked ? 10 : 1000 };
    return isAsked ? { calls: [{ name: 'page' }], usage } : { text: PROMPT, usage };
  });
  const flow = oneAgent({ model: 'fake/any', memory: true }, { page: tool('text_join', { parts: [PROMPT] }) });
  const slug = await user.publish(withBudget(flow, { run: { tokens: 22_000 } }));
  // The fifth turn recalls 32,000 bytes.
  for (let turn = 0; turn < 5; turn++)
    expect((await user.call(slug, {}, { 'bridle-conversation': 'c' })).status).toBe(200);
  expect(model.requests.at(-1).results).toHaveLength(5);

  const reply = { parts: [{ type: 'text', text: PROMPT }], finish: 'stop', usage: { input: 1, output: 1 } };
  const messages = [...question.messages, { role: 'assistant', text: PROMPT, reply }, ...question.messages];
  const caller = await keyWith(user, { run: { tokens: 1000 } });
  expect((await caller.request('POST', '/api/chat', { ...question, messages })).status).toBe(402);
});

test('a provider that reports no usage still uses a budget up, and a stream is refused with a 402', async () => {
  const user = await bridle.account();
  const model = await connectModel(user, () => ({ text: '字'.repeat(100), usage: null }));
  const caller = await keyWith(user, { day: { tokens: 5000 } });
  const body = { ...question, messages: [{ role: 'user', text: PROMPT }] };
  const ask = async () => (await caller.request('POST', '/api/chat', body, { accept: 'text/event-stream' })).status;
  expect([await ask(), await ask(), model.requests.length]).toEqual([200, 402, 1]);
  expect(await tokensUsed(user)).toBe(1000 + 175);
});

test('a chat turn keeps to its key’s budget', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { input: 100, output: 5000 });
  const caller = await keyWith(user, { day: { tokens: 3000 } });
  const { id } = await caller.ok('POST', '/api/conversations', { model: 'fake/any', tools: [] });
  const { text } = await caller.request('POST', `/api/conversations/${id}/messages`, { text: 'Go' });
  expect(parseEvents(text).at(-1).error.code).toBe('budget_exceeded');
  expect(model.billed()).toBeLessThanOrEqual(3000);
  expect(await tokensUsed(user)).toBe(model.billed());
});

test.each([undefined, { day: { tokens: 100_000 } }])(
  'a step that is cut off counts, with the budget %j',
  async (budget) => {
    const user = await bridle.account();
    const model = await connectModel(user, never);
    const flow = (config) => withBudget(asking({ prompt: PROMPT, ...config }), budget);
    const { id } = (await user.run(flow({}), {}, ASYNC)).body;
    await asked(model, 1);
    const cancelled = await user.ok('POST', `/api/runs/${id}/cancel`);
    const timedOut = await user.read((await user.run(flow({ timeout: 0.5 }))).run);
    expect(timedOut.error.code).toBe('timeout');
    for (const { steps } of [cancelled, timedOut])
      expect(steps.find(({ type }) => type === 'model').lostTokens.input).toBe(1000);
    expect(await tokensUsed(user)).toBe(cancelled.tokens + timedOut.tokens);
    expect(await reservations()).toEqual([]);
  },
);

test('a stream that breaks off counts what was reported and what was written', async () => {
  const user = await bridle.account();
  const reply = { text: 'word '.repeat(200), usage: { input: 777, output: 1 }, interrupt: 'drop' };
  await connectModel(user, () => reply, 'anthropic');
  const { text } = await user.request('POST', '/api/chat', question, { accept: 'text/event-stream' });
  expect([parseEvents(text).at(-1).type, await tokensUsed(user)]).toEqual(['error', 777 + 250]);
});

test('each try after a lost one needs room of its own, and a refused one costs nothing', async () => {
  const user = await bridle.account();
  const replies = [{ status: 429, headers: { 'retry-after': '0' } }, { interrupt: 'drop' }];
  const model = await connectModel(user, (_request, index) => replies[index] ?? { text: 'Done' });
  const { body, run } = await user.run(withBudget(asking({ prompt: PROMPT }), { run: { tokens: 5000 } }));
  expect([body.code, model.requests.length]).toEqual(['budget_exceeded', 2]);
  expect((await user.step(run, 'helper/1')).lostTokens.input).toBe(1000);
});

test('a step that a restart interrupted counts once, and holds nothing afterwards', async () => {
  const user = await bridle.account();
  const model = await connectBillingModel(user, { before: async (_request, index) => index < 2 && never() });
  const slugs = [
    await user.publish(withBudget(asking({ prompt: PROMPT }), { day: { tokens: 15_000 } })),
    await user.publish(asking({ prompt: PROMPT })),
  ];
  const start = async (slug) => (await user.call(slug, {}, ASYNC)).body.id;
  const ids = [await start(slugs[0]), await start(slugs[1])];
  await asked(model, 2);
  // This one only waits for room.
  ids.push(await start(slugs[0]));
  await eventually(async () => expect(await user.step(ids[2], 'helper/1')).toBeDefined());
  await bridle.restart();
  const runs = await Promise.all(ids.map((id) => user.until(id, 'succeeded')));
  const lost = runs.map(({ steps }) => steps.find(({ type }) => type === 'model').lostTokens?.input);
  expect(lost).toEqual([1000, 1000, undefined]);
  expect(await tokensUsed(user)).toBe(runs.reduce((sum, { tokens }) => sum + tokens, 0));
  expect(await reservations()).toEqual([]);
});

test('retention counts a reservation that nobody will settle, and drops what no budget reads', async () => {
  const user = await bridle.account();
  await connectBillingModel(user);
  const inner = await user.publish(asking());
  const outer = await user.publish(oneStep({ kind: 'flow', config: { flow: inner, input: {} } }));
  await daysAgo(70, () => user.call(outer));
  await user.call(outer);
  const { id: owner } = (await user.ok('GET', '/api/accounts')).items.find(({ email }) => email === user.email);
  const left = { owner, flow_ids: '[]', tokens: 900, input: 100, output: 500 };
  const rows = [3600_000, 0].map((age) => ({ ...left, id: `age ${age}`, at: Date.now() - age }));
  await bridle.withDatabase((database) => database.insertInto('reservations').values(rows).execute());

  await prune(user);
  expect([await tokensUsed(user), (await reservations()).map(({ id }) => id)]).toEqual([100 + 600, ['age 0']]);
  const totals = (database) => database.selectFrom('sub_flow_usage').select('tokens').execute();
  expect(await bridle.withDatabase(totals)).toEqual([{ tokens: 100 }]);
});
