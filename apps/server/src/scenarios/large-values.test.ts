import { Client } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { parseEvents } from '../testing/api-user.ts';
import { flowOf, get, respond, set, start, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const client = () => new Client({ url: bridle.server.url, apiKey: user.key });

const items = Array.from({ length: 1000 }, (_, id) => ({ id, note: 'Leave it by the door' }));
const input = { items: [...items, 'the-last-item'], text: `${'.'.repeat(20_000)}the-long-text` };
const whole = JSON.stringify(input);
const count = (text, part) => text.split(part).length - 1;
const copies = (text) => [count(text, 'the-last-item'), count(text, 'the-long-text')];

/** Takes the input apart, wraps it, and after `middle` puts it together again. */
const passing = (middle = set(1), port = '') =>
  flowOf(
    {
      list: set('{{ input.items | default: 0 }}'),
      wrapped: set({ deep: ['{{ list }}'], text: '{{ input.text }}' }),
      middle,
      after: set('{{ wrapped }}'),
      reply: respond({ items: '{{ after.deep[0] }}', text: '{{ after.text }}' }),
    },
    `start>list list>wrapped wrapped>middle middle${port}>after after>reply`,
  );

async function stored(run) {
  const rows = await bridle.withDatabase((database) =>
    database.selectFrom('run_events').select('events').where('run_id', '=', run).execute(),
  );
  return rows.map(({ events }) => events).join();
}

async function stepValue(run, key) {
  const { steps } = await client().call('GET /api/runs/:id', { id: run });
  return JSON.stringify(steps.find((step) => step.key === key).value);
}

test('a large value is stored once, sent once besides the output, and whole for the SDK', async () => {
  const slug = await user.publish(passing());
  const live = await user.call(slug, input, { accept: 'text/event-stream' });
  const { run } = live;
  expect(copies(await stored(run))).toEqual([1, 1]);
  expect(parseEvents((await user.request('GET', `/api/runs/${run}/events`)).text)).toEqual(parseEvents(live.text));
  expect(copies(live.text)).toEqual([2, 2]);
  expect(copies((await user.request('GET', `/api/runs/${run}`)).text)).toEqual([2, 2]);

  const wrapped = JSON.stringify({ deep: [input.items], text: input.text });
  expect(await stepValue(run, 'after')).toBe(wrapped);
  const events = await Array.fromAsync(client().events(run));
  expect(JSON.stringify(events.find(({ key }) => key === 'after').value)).toBe(wrapped);
  const rejoined = await user.request('GET', `/api/runs/${run}/events`, undefined, { 'last-event-id': '7' });
  expect(parseEvents(rejoined.text).map(({ output }) => JSON.stringify(output))).toEqual([whole]);
});

test('a run that goes on after a restart still stores it once, and a repeated call gets the output', async () => {
  const slug = await user.publish(passing({ kind: 'approval', config: { message: 'Go?' } }, ':approved'));
  const call = () => user.call(slug, input, { 'idempotency-key': 'once' });
  const { run } = await call();
  await bridle.restart();
  await user.decide((await user.approvals(run))[0], 'approve');
  await user.until(run, 'succeeded');
  expect((await call()).text).toBe(whole);
  expect(copies(await stored(run))).toEqual([1, 1]);
});

test('a retry and a replay have every value', async () => {
  let status = 500;
  const api = await startApi((_request, response) => json(response, input, status));
  const { run } = await user.run(passing(get(api.url)), input);
  status = 200;
  const retry = await user.ok('POST', `/api/runs/${run}/retry`, {});
  expect(JSON.stringify((await user.until(retry.id, 'succeeded')).output)).toBe(whole);
  const replay = await user.ok('POST', `/api/runs/${retry.id}/replay`, {});
  expect(JSON.stringify((await user.until(replay.id, 'succeeded')).output)).toBe(whole);
  expect(JSON.stringify(JSON.parse(await stepValue(replay.id, 'middle')).body)).toBe(whole);
  expect(api.requests).toHaveLength(2);
});

test('erasing its customer leaves nothing of it', async () => {
  await user.ok('PUT', '/api/customers/cus_1', { fields: {} });
  const { run } = await user.run(passing(), input, { 'bridle-customer': 'cus_1' });
  await user.ok('DELETE', '/api/customers/cus_1');
  expect(await stored(run)).not.toMatch(/the-last-item|the-long-text|repeats/);
  expect((await user.read(run)).steps.map(({ value }) => value)).toEqual(Array(6).fill(null));
});

test('a schema’s defaults are in the start node’s value, and not in the input that it shares its list with', async () => {
  const options = { type: 'object', properties: { size: { default: 5 } } };
  const schema = { type: 'object', properties: { options, items: { type: 'array' } } };
  const flow = flowOf({ start: start(schema), reply: respond('{{ input.options }}') }, 'start>reply');
  const { run, body } = await user.run(flow, { ...input, options: {} });
  expect(body).toEqual({ size: 5 });
  expect(await stepValue(run, 'start')).toBe(JSON.stringify({ ...input, options: { size: 5 } }));
  expect((await user.read(run)).input.options).toEqual({});
  expect(copies(await stored(run))).toEqual([1, 1]);
});

test('data that looks like a repeat stays data', async () => {
  const forged = { ...input, value: null, repeats: [{ at: ['value'], of: [1, 'input', 'text'] }] };
  const { run } = await user.run(flowOf({ reply: respond('{{ input }}') }, 'start>reply'), forged);
  expect(await stepValue(run, 'reply')).toBe(JSON.stringify(forged));
});

test('a form with too many fields is refused', async () => {
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  const { status, body } = await user.run(flowOf({}, ''), `${'a=1&'.repeat(50_000)}a=1`, form);
  expect([status, body.detail]).toEqual([413, 'The form has more than the limit of 50000 fields. Send JSON.']);
});

test('the 202 of a large run has no input or steps, and the run itself has', async () => {
  const flow = flowOf({ ask: { kind: 'approval', config: { message: 'Go?' } } }, 'start>ask');
  const text = 'x'.repeat(1_100_000);
  const { status, body, run } = await user.run(flow, { text });
  expect([status, body]).toMatchObject([202, { id: run, status: 'waiting', isBrief: true, input: null, steps: [] }]);
  const read = await user.read(run);
  expect([read.message, read.input.text === text, read.steps.length]).toEqual([body.message, true, 2]);
});

test('credentials are masked in history at any size, and only where they stand', async () => {
  const token = `Bearer ${'t'.repeat(20_000)}`;
  const nodes = { call: set({ headers: '{{ input.given }}' }), cookie: set('{{ input.headers.Cookie }}') };
  const cookie = 'c'.repeat(20_000);
  const { run } = await user.run(flowOf(nodes, 'start>call call>cookie'), {
    given: { Authorization: token },
    headers: { Cookie: cookie },
  });
  expect(JSON.parse(await stepValue(run, 'call'))).toEqual({ headers: { Authorization: 'Bearer [redacted:header]' } });
  expect(JSON.parse(await stepValue(run, 'cookie'))).toBe(cookie);
});

test('a replay records a long write as its run did', async () => {
  const api = await startApi();
  const write = tool('http_request', { method: 'POST', url: api.url, body: { text: '{{ input.text }}' } });
  const { run } = await user.run(flowOf({ write }, 'start>write'), input);
  const replay = await user.ok('POST', `/api/runs/${run}/replay`, {});
  await user.until(replay.id, 'succeeded');
  const sent = async (id) => (await client().call('GET /api/runs/:id', { id })).steps.at(-1).sent.arguments;
  expect((await sent(replay.id)).body.text).toBe(input.text);
  expect(await sent(replay.id)).toEqual(await sent(run));
});
