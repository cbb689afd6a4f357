import { providerKinds } from '@bridle/flow';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, oneAgent, respond, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const model = 'fake/any';

const weatherTool = (api) => get(`${api.url}/weather`, { fill: { 'params.city': { type: 'string' } } });
const askFor = (city) => ({ name: 'weather', arguments: { params: { city } } });
const turns =
  (...replies) =>
  (_request, index) =>
    replies[index];

test.each(providerKinds)('on %s, an agent makes several calls in one step and answers', async (kind) => {
  const api = await startApi(({ url }, response) => json(response, { sky: url.endsWith('Oslo') ? 'grey' : 'sunny' }));
  const provider = await connectModel(
    user,
    turns({ calls: [askFor('Oslo'), askFor('Rome & Co')], signature: 'opaque-1' }, { text: 'Go south' }),
    kind,
  );
  const config = { model, instructions: 'Be brief', prompt: '{{ input.message }}', options: { temperature: 0.25 } };
  const { body, run } = await user.run(oneAgent(config, { weather: weatherTool(api) }), { message: 'Where to?' });

  expect(body.text).toBe('Go south');
  expect(body.calls.map(({ tool, result }) => [tool, result.body.sky])).toEqual([
    ['weather', 'grey'],
    ['weather', 'sunny'],
  ]);
  expect(api.requests.map(({ url }) => new URL(url, api.url).searchParams.get('city')).sort()).toEqual([
    'Oslo',
    'Rome & Co',
  ]);
  const [first, second] = provider.requests;
  expect(first.tools).toEqual(['weather']);
  for (const told of ['Be brief', 'Where to?', '0.25']) expect(first.text).toContain(told);
  expect(first.text).not.toContain(api.host);
  expect(second.results).toEqual([expect.stringContaining('grey'), expect.stringContaining('sunny')]);

  const record = await user.read(run);
  expect(record).toMatchObject({ credits: 2, creditsByNode: { weather: 2 }, tokens: 30 });
  expect(record.steps.map(({ key }) => key)).toEqual([
    'start',
    'helper',
    'helper/1',
    'helper/1/0',
    'helper/1/1',
    'helper/2',
    'reply',
  ]);
});

test('a bad call becomes that call’s result, costs nothing, and the model goes on', async () => {
  const api = await startApi((_request, response) => json(response, { why: 'no such city' }, 404));
  const calls = [
    { name: 'weather', arguments: '{"params": {' },
    { name: 'weather', arguments: '' },
    { name: 'weather', arguments: { url: 'https://evil.example', params: { city: 'Oslo' } } },
    { name: 'elsewhere', arguments: {} },
    askFor('{{ input.private }}'),
  ];
  const provider = await connectModel(user, turns({ calls }, { text: 'Sorry' }));
  const flow = oneAgent({ model }, { weather: weatherTool(api) });
  flow.nodes.push({ id: 'elsewhere', ...get(api.url) });
  const { body, run } = await user.run(flow, { private: 'hidden' });

  expect(body.text).toBe('Sorry');
  const told = provider.requests[1].results;
  [/not valid JSON/, /params is required/, /url is not allowed/, /no tool/, /404.*no such city/].forEach(
    (reason, index) => {
      expect(told[index]).toMatch(reason);
    },
  );
  expect(api.requests.map(({ url }) => new URL(url, api.url).searchParams.get('city'))).toEqual([
    '{{ input.private }}',
  ]);
  const { steps, credits, failedCalls } = await user.read(run);
  expect(steps.filter(({ type }) => type === 'call').map(({ status }) => status)).toEqual([
    'refused',
    'refused',
    'refused',
    'refused',
    'failed',
  ]);
  expect([credits, failedCalls]).toEqual([1, 5]);
});

test('the last step may call no tool, and a model that still does ends the run clearly', async () => {
  const provider = await connectModel(user, () => ({ calls: [{ name: 'clock' }] }));
  const { body } = await user.run(oneAgent({ model, maxSteps: 3 }, { clock: tool('date_time', {}) }));
  expect(body).toMatchObject({ code: 'max_steps', node: 'helper' });
  expect(provider.requests.map((request) => request.tools.length > 0 && request.body.tool_choice !== 'none')).toEqual([
    true,
    true,
    false,
  ]);
  expect((await user.read(body.run)).credits).toBe(2);
});

test('structured output is checked, and the model is told what does not fit', async () => {
  const output = { type: 'object', properties: { mood: { enum: ['good', 'bad'] } }, required: ['mood'] };
  const provider = await connectModel(
    user,
    turns({ text: '{"mood":"meh"}' }, { text: '```json\n{"mood":"good"}\n```' }),
  );
  expect((await user.run(oneAgent({ model, output }))).body.data).toEqual({ mood: 'good' });
  expect(provider.requests[1].text).toContain('answer.mood must be one of');

  const stubborn = await connectModel(user, () => ({ text: 'Fine, thanks' }));
  expect((await user.run(oneAgent({ model, output }))).body.code).toBe('invalid_output');
  expect(stubborn.requests).toHaveLength(3);
});

test('a 429 is waited out, and shows in the run', async () => {
  await connectModel(user, turns({ status: 429, headers: { 'retry-after': '1' } }, { text: 'Now' }));
  const { body, run } = await user.run(oneAgent({ model }));
  const { retries, end } = await user.step(run, 'helper/1');
  expect([body.text, retries.length]).toEqual(['Now', 1]);
  expect(end - retries[0].at).toBeGreaterThanOrEqual(990);
});

test('retrying an agent keeps its completed steps and calls', async () => {
  const api = await startApi();
  const provider = await connectModel(
    user,
    (_request, index) => [{ calls: [askFor('Oslo')] }, new Promise(() => {}), { text: 'Done' }][index],
  );
  const flow = oneAgent({ model, timeout: 2, retry: { attempts: 2, seconds: 0 } }, { weather: weatherTool(api) });
  const { body, headers } = await user.run(flow);
  expect([body.text, api.requests.length, provider.requests.length, headers.get('bridle-credits')]).toEqual([
    'Done',
    1,
    3,
    '1',
  ]);
});

test('cancelling stops a model step', async () => {
  const provider = await connectModel(user, () => new Promise(() => {}));
  const { run } = await user.run(oneAgent({ model }), {}, { prefer: 'respond-async' });
  await eventually(() => expect(provider.requests).toHaveLength(1));
  expect((await user.ok('POST', `/api/runs/${run}/cancel`)).steps.map(({ status }) => status)).toEqual([
    'succeeded',
    'cancelled',
    'cancelled',
  ]);
});

test('a provider that is missing, or private and not an admin’s, fails with the cause', async () => {
  const member = await bridle.account({ admin: false });
  expect((await member.run(oneAgent({ model }))).body.detail).toMatch(/no provider "fake"/);

  const provider = await connectModel(member, () => ({ text: 'Hello' }));
  const baseUrl = provider.baseUrl.replace('127.0.0.1', 'localhost');
  await bridle.restart(() => {
    bridle.options.variables = {};
  });
  for (const account of [member, user])
    await account.ok('PUT', '/api/providers/fake', { kind: 'openai-compatible', baseUrl, apiKey: null });
  const flow = flowOf(
    { helper: { kind: 'agent', config: { model, prompt: 'Hi' } }, reply: respond('{{ helper.text }}') },
    'start>helper helper>reply',
  );
  expect((await member.run(flow)).status).toBe(500);
  expect(provider.requests).toEqual([]);
  expect((await user.run(flow)).body).toBe('Hello');
});
