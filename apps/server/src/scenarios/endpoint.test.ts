import { limits } from '@bridle/flow';
import { Client } from '@bridle/sdk';
import { expect, test, vi } from 'vitest';
import { eventually, parseEvents } from '../testing/api-user.ts';
import { agent, flowOf, get, oneAgent, oneStep, post, respond, set, start, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const streamed = { accept: 'text/event-stream' };
const as = (type) => ({ 'content-type': type });

const schema = {
  type: 'object',
  properties: { name: { type: 'string' }, n: { type: 'integer', default: 1 }, tags: { type: 'array' } },
  required: ['name'],
};
const echo = await user.publish(flowOf({ reply: respond('{{ input }}') }, 'start>reply'));
const typed = await user.publish(
  flowOf(
    { start: start(schema), clock: tool('date_time', {}), reply: respond('{{ input }}') },
    'start>clock clock>reply',
  ),
);

test('the body may be JSON, a form or text', async () => {
  const form = 'application/x-www-form-urlencoded';
  expect((await user.call(typed, 'name=007&n=3&tags=a', as(form))).body).toEqual({ name: '007', n: 3, tags: ['a'] });
  expect((await user.call(typed, '{"name":"a=b&c"}', as(form))).body).toEqual({ name: 'a=b&c', n: 1 });
  expect((await user.call(typed, '\uFEFF{"name":"é"}')).body.name).toBe('é');
  const multipart = '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\nAnn\r\n--b--\r\n';
  expect((await user.call(typed, multipart, as('multipart/form-data; boundary=b'))).body.name).toBe('Ann');
  const text = await user.call(echo, Buffer.from('<p>é', 'latin1'), as('text/plain; charset=iso-8859-1'));
  expect([text.body, text.headers.get('content-type')]).toEqual(['<p>é', 'application/json']);
  expect((await user.call(echo, '')).body).toEqual({});
});

test('templates read the run and the query', async () => {
  const slug = await user.publish(oneStep(set(['{{ run.id }}', '{{ request.query.a }}', '{{ run.lastSuccessAt }}'])));
  const first = await user.call(`${slug}?a=1`);
  expect(first.body).toEqual([first.run, '1', null]);
  expect((await user.call(`${slug}?a=2`)).body[2]).toBe((await user.read(first.run)).startedAt);
});

test.each([
  ['{"name":', {}, 400, /not valid JSON/],
  [Buffer.from('{"name":"é"}', 'latin1'), {}, 400, /not UTF-8/],
  ['['.repeat(5000) + ']'.repeat(5000), {}, 400, /deeper than the limit/],
  [JSON.stringify('x'.repeat(limits.bodyBytes)), {}, 413, /limit of 10 MiB/],
  ['name=%E9', as('application/x-www-form-urlencoded'), 400, /not UTF-8/],
  [{}, {}, 422, /input.name is required/],
  [{ name: 'a', n: 'x' }, { prefer: 'respond-async' }, 422, /input.n must be integer/],
  [{ name: 1 }, streamed, 422, /input.name must be string/],
])('bad input %# is refused with its cause, and nothing is charged', async (body, headers, status, detail) => {
  const before = await user.ok('GET', '/api/credits');
  const answer = await user.call(typed, body, headers);
  expect([answer.status, answer.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
  expect(answer.body.detail).toMatch(detail);
  expect(await user.ok('GET', '/api/credits')).toEqual(before);
});

test('a field that a later node needs and the caller left out is a 422, before anything is sent', async () => {
  const api = await startApi();
  const { body, run } = await user.run(
    flowOf({ pay: post(api.url), reply: respond('{{ input.name }}') }, 'start>pay pay>reply'),
  );
  expect(body).toMatchObject({ status: 422, run, detail: 'input.name is required: "reply" reads it.' });
  expect(api.requests).toEqual([]);

  // Whether this one is needed shows only after the write, when calling again is no longer the remedy.
  const late = flowOf(
    { pay: post(api.url), reply: respond('{% if pay %}{{ input.name }}{% endif %}') },
    'start>pay pay>reply',
  );
  expect((await user.run(late)).body).toMatchObject({ status: 500, detail: expect.stringContaining('input.name') });
});

test('an async call is on disk when it is acknowledged', async () => {
  let held = null;
  const api = await startApi((_request, response) => {
    held = response;
  });
  const { status, body, headers } = await user.run(oneStep(get(api.url)), {}, { prefer: 'respond-async' });
  expect([status, body.status]).toEqual([202, 'running']);
  expect((await user.ok('GET', headers.get('location'))).id).toBe(body.id);
  await eventually(() => expect(held).not.toBeNull());
  expect((await user.ok('GET', '/api/runs?status=running')).items).toMatchObject([{ underWay: 'step' }]);
  json(held, 7);
  expect((await user.until(body.id, 'succeeded')).output.body).toBe(7);
});

test('a stream carries the model’s text after a join, in order, and only stored events have ids', async () => {
  await connectModel(user, () => ({ text: 'One two three' }));
  const nodes = { a: set(1), b: set(2), helper: agent({ model: 'fake/any' }), reply: respond('{{ helper.text }}') };
  const { text, run } = await user.run(flowOf(nodes, 'start>a start>b a>helper b>helper helper>reply'), {}, streamed);
  const events = parseEvents(text);
  const pieces = events.filter(({ type }) => type === 'model.text');
  expect(pieces.map((piece) => piece.text).join('')).toBe('One two three');
  const modelEvents = events.filter(({ type }) => type.startsWith('model.')).map(({ type }) => type);
  expect(modelEvents).toEqual(['model.started', ...pieces.map(() => 'model.text'), 'model.answered']);
  expect(events.at(-1)).toMatchObject({ type: 'run.ended', status: 'succeeded', output: 'One two three' });
  expect(events.filter(({ id }) => id)).toEqual(
    parseEvents((await user.request('GET', `/api/runs/${run}/events`)).text),
  );
});

test('one who begins to watch during a reply gets its text so far, once', async () => {
  await connectModel(user, () => ({ text: 'One two three', interrupt: 'hang' }));
  await user.ok('PUT', '/api/flows/slow', oneStep(agent({ model: 'fake/any' })));
  const { id } = await user.ok('POST', '/api/flows/slow/test', { input: { message: 'Hi' } });
  async function watch() {
    let text = '';
    for await (const event of new Client({ url: bridle.server.url, apiKey: user.key }).events(id)) {
      text += event.type === 'model.text' ? event.text : '';
      if (text.endsWith('three')) return text;
    }
  }
  expect([await watch(), await watch()]).toEqual(['One two three', 'One two three']);
  await user.ok('POST', `/api/runs/${id}/cancel`);
});

test('a run outlives its caller, whose stream can be rejoined with nothing missed or repeated', async () => {
  let held = null;
  const api = await startApi((_request, response) => {
    held = response;
  });
  const slug = await user.publish(oneStep(get(api.url)));
  const once = { ...streamed, 'idempotency-key': 'rejoin' };
  const response = await user.send('POST', `/run/${slug}`, {}, once);
  let seen = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    seen += chunk;
    if (parseEvents(seen).some(({ type }) => type === 'call.sent')) break;
  }
  const run = response.headers.get('bridle-run');
  const after = { 'last-event-id': String(parseEvents(seen).at(-1).id) };
  const rejoined = [
    await user.send('GET', `/api/runs/${run}/events`, undefined, after),
    await user.send('POST', `/run/${slug}`, {}, { ...once, ...after }),
  ];
  await eventually(() => json(held, 1));

  const rests = await Promise.all(rejoined.map(async (rest) => parseEvents(seen + (await rest.text()))));
  const whole = await Array.fromAsync(new Client({ url: bridle.server.url, apiKey: user.key }).events(run));
  for (const events of rests) expect(events).toEqual(whole.map((event, index) => ({ ...event, id: index + 1 })));
  expect(whole.at(-1).status).toBe('succeeded');
});

test('a streamed call ends when its run parks', async () => {
  const { text } = await user.run(oneStep(tool('delay', { seconds: 600 })), {}, streamed);
  expect(parseEvents(text).at(-1).type).toBe('run.parked');
});

test('an idempotency key gives one run for 24 hours, to racing calls and across a restart', async () => {
  const api = await startApi();
  const slug = await user.publish(oneStep(post(api.url)));
  const key = { 'idempotency-key': 'order-1' };
  const answers = await Promise.all(Array.from({ length: 8 }, () => user.call(slug, { a: 1 }, key)));
  await bridle.restart();
  answers.push(await user.call(slug, '{ "a": 1 }', key));
  expect(new Set(answers.map(({ status, run, text }) => `${status} ${run} ${text}`)).size).toBe(1);
  expect([answers[0].status, api.requests.length]).toEqual([200, 1]);

  for (const [input, more] of [
    [{ a: 2 }],
    [{ a: 1 }, { 'bridle-customer': 'c' }],
    [{ a: 1 }, { 'bridle-conversation': 'c' }],
  ]) {
    expect((await user.call(slug, input, { ...key, ...more })).body).toMatchObject({
      status: 422,
      code: 'idempotency_mismatch',
    });
  }
  expect((await user.call(echo, { a: 1 }, key)).run).not.toBe(answers[0].run);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3600_000 });
  const later = await user.call(slug, { a: 2 }, key).finally(() => vi.useRealTimers());
  expect([later.status, api.requests.length]).toEqual([200, 2]);
});

test('a key for one flow runs it and reads its own runs’ outcome, and nothing more', async () => {
  const script = [{ calls: [{ tool: 'private' }] }, { text: 'Public answer' }];
  const flow = oneAgent({ script }, { private: tool('text_join', { parts: ['for the owner'] }) });
  flow.nodes.at(-1).config.value = '{{ helper.text }}';
  const slug = await user.publish(flow);
  const created = await user.ok('POST', '/api/keys', { name: 'Site', flow: slug });
  const site = bridle.withKey(created.key);

  const { text, run } = await site.call(slug, {}, streamed);
  expect(parseEvents(text).at(-1).output).toBe('Public answer');
  expect(text).not.toContain('for the owner');
  expect(await site.read(run)).toEqual({
    id: run,
    status: 'succeeded',
    message: null,
    output: 'Public answer',
    error: null,
    credits: 1,
  });
  expect((await site.request('GET', `/api/runs/${(await user.call(slug)).run}`)).status).toBe(404);
  expect((await site.call(echo)).status).toBe(404);

  await user.ok('DELETE', `/api/keys/${created.id}`);
  expect((await site.call(slug)).status).toBe(401);
});
