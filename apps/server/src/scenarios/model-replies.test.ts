import { providerKinds } from '@bridle/flow';
import { startFakeProvider } from '@bridle/models/testing';
import { writeSqlite } from '@bridle/store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { parseEvents } from '../testing/api-user.ts';
import { serve, unpackFixture } from '../testing/fixture/fixture.ts';
import { agent, flowOf, get, oneAgent, respond } from '../testing/flows.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const model = 'fake/any';

const fill = { 'params.city': { type: 'string' }, 'params.days': { type: 'integer', default: 3 } };
const weatherTool = (api) => get(`${api.url}/weather`, { fill });
const oslo = { name: 'weather', arguments: { params: { city: 'Oslo' } } };
const output = {
  type: 'object',
  properties: { mood: { type: 'string' }, note: { type: 'string' } },
  required: ['mood'],
};
const inTurn =
  (...replies) =>
  (_request, index) =>
    replies[Math.min(index, replies.length - 1)];

const declared = [
  { name: 'weather', description: '', parameters: { type: 'object', properties: { city: { type: 'string' } } } },
];
const propose = () =>
  user.ok('POST', '/api/chat', { model, messages: [{ role: 'user', text: 'Go' }], tools: declared });

test.each(providerKinds)(
  'on %s, calls in a cut or filtered reply are not made, handed on or remembered',
  async (kind) => {
    const api = await startApi();
    const slug = await user.publish(oneAgent({ model, memory: true }, { weather: weatherTool(api) }));
    for (const [finish, code] of [
      ['length', 'token_cap'],
      ['content_filter', 'model_refused'],
    ]) {
      const bad = { text: 'Looking.', calls: [oslo], finish };
      const provider = await connectModel(user, inTurn(bad, { text: 'Hello' }, bad), kind);
      const conversation = { 'bridle-conversation': finish };
      const { body, run } = await user.call(slug, {}, conversation);
      expect([body.code, (await user.read(run)).tokens]).toEqual([code, 15]);
      expect((await user.call(slug, {}, conversation)).body.text).toBe('Hello');
      expect(provider.requests[1].text).not.toContain('Oslo');
      expect(await propose()).toMatchObject({ finish, calls: [], message: { calls: [] } });
    }
    expect(api.requests).toEqual([]);
  },
);

test('a refusal’s words are its cause, and are erased with their customer', async () => {
  const choices = [{ message: { refusal: 'I cannot discuss Ann Berg' }, finish_reason: 'stop' }];
  await connectModel(user, () => ({ body: JSON.stringify({ choices }) }));
  await user.ok('PUT', '/api/customers/ann', { fields: {} });
  const { body, run } = await user.run(oneAgent({ model }), {}, { 'bridle-customer': 'ann' });
  expect(body).toMatchObject({ code: 'model_refused', detail: expect.stringContaining('I cannot discuss') });
  await user.ok('DELETE', '/api/customers/ann');
  expect(JSON.stringify(await user.read(run))).not.toContain('Ann Berg');
});

test('a cut answer is one only where `truncated` can say so', async () => {
  await connectModel(user, () => ({ text: '12', finish: 'length' }));
  expect((await user.run(oneAgent({ model }))).body).toMatchObject({ text: '12', truncated: true });
  expect((await user.run(oneAgent({ model, output: { type: 'integer' } }))).body.code).toBe('token_cap');

  const script = [{ calls: [{ tool: 'expert', arguments: { task: 'Count' } }] }, { text: 'Done' }];
  const { body } = await user.run(oneAgent({ script }, { expert: agent({ model, description: 'Counts.' }) }));
  expect(body.calls[0].error.code).toBe('token_cap');
});

test.each([
  ['Here it is:\n```json\n{"mood":"good"}\n```\nAnything else?', '{"mood":"good"}', 1],
  ['<think>Not {"mood":"bad"}</think>```{"mood":"good"}```', '{"mood":"good"}', 1],
  ['{"mood":"good","note":null}', '{"mood":"good","note":null}', 1],
  ['```json\n{"mood":"bad"}\n```\nor\n```json\n{"mood":"worse"}\n```', '{ "mood": "good" }', 2],
])('the answer %j fits its schema as %s, after %i steps', async (text, json, steps) => {
  const provider = await connectModel(user, inTurn({ text }, { text: '{ "mood": "good" }' }));
  const { body } = await user.run(oneAgent({ model, output }));
  expect([body.text, body.data, provider.requests.length]).toEqual([json, { mood: 'good' }, steps]);
});

test('a fence inside an answer’s string is its text', async () => {
  const data = { mood: 'Write ```json\n{}\n``` here' };
  for (const text of [JSON.stringify(data), `Sure.\n\`\`\`json\n${JSON.stringify(data)}\n\`\`\``]) {
    await connectModel(user, () => ({ text }));
    expect((await user.run(oneAgent({ model, output }))).body.data).toEqual(data);
  }
});

test('null for an optional argument leaves it out, and for a required one is refused', async () => {
  const api = await startApi();
  const calls = [{ city: 'Oslo', days: null }, { city: null }].map((params) => ({
    name: 'weather',
    arguments: { params },
  }));
  await connectModel(
    user,
    inTurn({ calls }, { text: 'Done' }, { calls: [{ name: 'weather', arguments: { city: null } }] }),
  );
  const { body } = await user.run(oneAgent({ model }, { weather: weatherTool(api) }));
  expect(api.requests.map(({ url }) => url)).toEqual(['/weather?city=Oslo&days=3']);
  expect(body.calls[1].error.detail).toContain('city must be string');
  expect((await propose()).calls).toEqual([expect.objectContaining({ arguments: {}, fault: null })]);
});

test('a call that the provider rejects goes back to the model, and is not made', async () => {
  const api = await startApi();
  const error = {
    code: 'tool_use_failed',
    message: 'Tool call validation failed',
    failed_generation: JSON.stringify(oslo),
  };
  const rejection = { status: 400, body: JSON.stringify({ error }) };
  const provider = await connectModel(user, inTurn(rejection, { text: 'Sorry' }, rejection));
  const { body } = await user.run(oneAgent({ model }, { weather: weatherTool(api) }));
  expect(body).toMatchObject({
    text: 'Sorry',
    calls: [{ tool: 'weather', arguments: oslo.arguments, error: { code: 'invalid_arguments' } }],
  });
  expect([provider.requests[1].results, api.requests]).toEqual([[expect.stringContaining(error.message)], []]);
  expect((await propose()).calls).toMatchObject([{ name: 'weather', fault: `${error.message}.` }]);
});

test('no stream shows reasoning in tags', async () => {
  await connectModel(user, () => ({ text: '\n\n\n<think>A secret plan</think>\n\nIt is raining in Oslo.' }));
  const slug = await user.publish(
    flowOf({ helper: agent({ model }), reply: respond('{{ helper.text }}') }, 'start>helper helper>reply'),
  );
  const accept = { accept: 'text/event-stream' };
  const textOf = ({ text }, type) =>
    parseEvents(text)
      .flatMap((event) => (event.type === type ? event.text : []))
      .join('');
  const chat = await user.request('POST', '/api/chat', { model, messages: [{ role: 'user', text: 'Go' }] }, accept);
  const v1 = await user.request('POST', '/v1/chat/completions', {
    model: slug,
    stream: true,
    messages: [{ role: 'user', content: 'Go' }],
  });
  const deltas = v1.text.match(/(?<=^data: )\{.*/gm).map((data) => JSON.parse(data).choices[0]?.delta.content ?? '');
  const shown = [textOf(await user.call(slug, {}, accept), 'model.text'), textOf(chat, 'text'), deltas.join('')];
  expect(shown).toEqual(Array(3).fill('It is raining in Oslo.'));
});

test('a provider speaks the protocol of its pasted address, or the one that is set and then kept', async () => {
  const provider = await startFakeProvider('openai', () => ({ text: 'Hello' }));
  onTestFinished(provider.close);
  const pasted = { kind: 'openai-compatible', baseUrl: `${provider.baseUrl}/responses?api-version=preview` };
  const saves = [
    pasted,
    { ...pasted, protocol: 'chat-completions' },
    pasted,
    { ...pasted, baseUrl: provider.baseUrl, protocol: 'responses' },
  ];
  const saved = [];
  for (const body of saves) {
    saved.push((await user.ok('PUT', '/api/providers/gateway', body)).protocol);
    expect((await user.run(oneAgent({ model: 'gateway/any' }))).body.text).toBe('Hello');
  }
  expect(saved).toEqual(['responses', 'chat-completions', 'chat-completions', 'responses']);
  expect(provider.requests.map(({ path }) => path)).toEqual([
    '/v1/responses?api-version=preview',
    '/v1/chat/completions?api-version=preview',
    '/v1/chat/completions?api-version=preview',
    '/v1/responses',
  ]);

  for (const [body, reason] of [
    [{ kind: 'anthropic', apiKey: 'k', protocol: 'responses' }, 'only its own protocol'],
    [{ ...pasted, baseUrl: `${pasted.baseUrl}&key=k` }, 'no password or query'],
  ])
    expect((await user.request('PUT', '/api/providers/gateway', body)).body.detail).toContain(reason);
});

test('a provider that 0.1.0 stored keeps the protocol that it spoke', async () => {
  const stored = {
    own: ['openai', null, 'responses'],
    pasted: ['openai', 'https://api.openai.com/v1/chat/completions', 'responses'],
    proxy: ['openai', 'https://api.openai.com.proxy.test/v1/responses', 'chat-completions'],
    compatible: ['openai-compatible', 'https://api.openai.com/v1', 'chat-completions'],
    claude: ['anthropic', null, null],
  };
  const { place, key } = unpackFixture('0.1.0');
  const inserts = Object.entries(stored).map(
    ([name, [kind, url]]) =>
      `insert into providers select owner, '${name}', '${kind}', ${url && `'${url}'`}, null, 0, 0 from providers where name = 'fake'`,
  );
  writeSqlite(place.folder, inserts.join(';'));
  const upgraded = await serve(place, key);
  const { items } = await upgraded.ok('GET', '/api/providers');
  await upgraded.stop();
  expect(
    Object.fromEntries(items.map(({ name, kind, baseUrl, protocol }) => [name, [kind, baseUrl, protocol]])),
  ).toMatchObject(stored);
});
