import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Bridle, ExactInteger } from '@bridle/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, oneStep, post, respond } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const sdk = (url = bridle.server.url) => new Bridle({ url, apiKey: user.key });
const answering = (...reply) => flowOf({ reply: respond(...reply) }, 'start>reply');
const asking = flowOf(
  { ask: { kind: 'approval', config: { message: 'Go?' } }, reply: respond('{{ ask.reason }}', 409) },
  'start>ask ask:declined>reply',
);

/** A way to the server whose connections can be cut. */
async function startRelay() {
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(Number(new URL(bridle.server.url).port), '127.0.0.1');
    sockets.push(...[near, far].map((socket) => socket.on('error', () => {})));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.splice(0).map((socket) => socket.destroy());
  onTestFinished(() => void relay.close(cut()));
  /** Resolves once the caller has connected again, and has sent its request. */
  async function interrupt() {
    cut();
    const [near] = await once(relay, 'connection');
    await once(near, 'data');
  }
  return { url: `http://127.0.0.1:${relay.address().port}`, interrupt };
}

test.each([200, 202, 404])('a flow’s own status %i is a success, and large integers stay exact', async (own) => {
  const slug = await user.publish(answering({ id: '{{ input.id }}', for: '{{ run.id }}' }, own));
  const result = await sdk().run(slug, { id: 9007199254740993n });
  const output = { id: expect.any(ExactInteger), for: result.run };
  expect(result).toEqual({ status: 'succeeded', run: result.run, output, credits: 0, httpStatus: own });
  expect(String(result.output.id)).toBe('9007199254740993');
  expect(await sdk().wait(result.run)).toEqual(result);
});

test('a flow’s own 503 throws with that status and its output, also for a limited key that waits', async () => {
  const slug = await user.publish(answering({ retry: 'later' }, 503));
  const { key } = await user.ok('POST', '/api/keys', { name: 'Shop', flows: [slug] });
  const limited = new Bridle({ url: bridle.server.url, apiKey: key });
  const thrown = await limited.run(slug).catch((error) => error);
  const expected = { name: 'ApiError', status: 503, code: 'error_response', output: { retry: 'later' } };
  expect(thrown).toMatchObject({ ...expected, run: expect.stringMatching(/^run_/) });
  await expect(limited.wait(thrown.run)).rejects.toMatchObject({ ...expected, run: thrown.run });
});

test('a run carries its customer, conversation and key, and a failure names its run', async () => {
  const api = await startApi((_request, response) => json(response, {}, 404));
  const slug = await user.publish(oneStep(get(api.url)));
  const options = { customer: 'c1', conversation: 'talk', idempotencyKey: 'once' };
  const fail = () =>
    sdk()
      .run(slug, {}, options)
      .catch((error) => error);
  const { run, status, code } = await fail();
  expect([status, (await fail()).run, api.requests.length]).toEqual([500, run, 1]);
  expect(await sdk().getRun(run)).toMatchObject({ status: 'failed', customer: 'c1', conversation: 'talk' });
  await expect(sdk().wait(run)).rejects.toMatchObject({ name: 'ApiError', run, code });
});

test('an async run can be cancelled', async () => {
  const api = await startApi(() => {});
  const { run, status } = await sdk().run(await user.publish(oneStep(get(api.url))), {}, { async: true });
  expect([status, (await sdk().cancel(run)).status]).toEqual(['running', 'cancelled']);
  await expect(sdk().wait(run)).rejects.toMatchObject({ code: 'cancelled', run });
});

test('approvals are listed past one page, and a declined run goes on', async () => {
  const slug = await user.publish(asking);
  const results = await Promise.all(Array.from({ length: 201 }, () => sdk().run(slug)));
  expect(results[0]).toMatchObject({ status: 'waiting', message: expect.stringContaining('wait') });
  const waiting = await sdk().approvals.list();
  expect(waiting.map(({ run }) => run).sort()).toEqual(results.map(({ run }) => run).sort());
  await sdk().approvals.decline(waiting[0].id, 'Too much');
  expect(await sdk().wait(waiting[0].run)).toMatchObject({ output: 'Too much', httpStatus: 409 });
  await expect(sdk().approvals.approve(waiting[0].id)).rejects.toMatchObject({ status: 409 });
  const streamed = await Array.fromAsync((await sdk().stream(slug)).events);
  expect(streamed.at(-1).type).toBe('run.parked');
});

test('a dropped connection is rejoined: one run, one write, each event once', async () => {
  const relay = await startRelay();
  const api = await startApi((_request, response) => relay.interrupt().then(() => response.end('done')));
  const slug = await user.publish(oneStep(post(api.url)));
  const { run, events } = await sdk(relay.url).stream(slug);
  expect(await Array.fromAsync(events)).toEqual(await Array.fromAsync(sdk().client.events(run)));
  expect(await sdk(relay.url).run(slug)).toMatchObject({ output: { body: 'done' }, credits: 1 });
  expect([api.requests.length, (await user.ok('GET', `/api/runs?flow=${slug}`)).items.length]).toEqual([2, 2]);
});

test('a wrong address says so at once', async () => {
  const other = await startApi((_request, response) => response.end('<html>'));
  await expect(sdk(other.url).run('any')).rejects.toThrow(/answered 200, but not as Bridle does/);
  await other.close();
  await expect(sdk(other.url).wait('any')).rejects.toMatchObject({ name: 'ApiError' });
  await expect(sdk(other.url).run('any')).rejects.toThrow(`Cannot reach Bridle at ${other.url} (ECONNREFUSED)`);
  expect(() => sdk('bridle:7420')).toThrow(/must look like/);
});

test('leaving a turn’s loop hangs up, which cancels it', async () => {
  await connectModel(user, () => ({ text: 'So far', interrupt: 'hang' }));
  const { id } = await user.ok('POST', '/api/conversations', {});
  const { run, events } = await sdk().client.stream('POST /api/conversations/:id/messages', {
    id,
    body: { text: 'Hi' },
  });
  for await (const event of events) if (event.type === 'model.text') break;
  await eventually(async () => expect((await sdk().getRun(run)).status).toBe('cancelled'));
});

const tools = [{ name: 'pay', description: 'Pays', parameters: { type: 'object', required: ['to'] } }];
const pay = (to?) => ({ name: 'pay', arguments: { to } });

test.each(['openai', 'anthropic', 'google', 'openai-compatible'])(
  'on %s, the loop makes only valid, approved calls, and gives each one result',
  async (kind) => {
    const calls = [pay('ann'), pay(), pay('bob'), pay('cy'), { name: 'other', arguments: {} }];
    const provider = await connectModel(user, (_, index) => (index ? { text: 'Paid' } : { calls }), kind);
    const [asked, made, pieces] = [[], [], []];
    const result = await sdk().runTools({
      model: 'fake/any',
      messages: [{ role: 'user', text: 'Pay' }],
      tools,
      onText: (text) => pieces.push(text),
      approve: ({ arguments: { to } }) => (asked.push(to) && to !== 'bob') || { decline: 'Not Bob' },
      execute: ({ arguments: { to } }) =>
        made.push(to) && (to === 'ann' ? 9007199254740993n : Promise.reject(new Error('No funds'))),
    });
    expect([result.text, pieces.join(''), asked, made]).toEqual(['Paid', 'Paid', ['ann', 'bob', 'cy'], ['ann', 'cy']]);
    const told = ['9007199254740993', 'to is required', 'Not Bob', 'No funds', 'There is no tool'];
    expect(provider.requests[1].results).toEqual(told.map((text) => expect.stringContaining(text)));
  },
);

test('the loop is bounded, and leaves a whole history when it throws', async () => {
  const provider = await connectModel(user, () => ({ calls: [pay('ann'), pay('bob')] }));
  const made = [];
  const messages = [{ role: 'user', text: 'Pay' }];
  const loop = { messages, tools, execute: (call) => made.push(call.arguments.to) };
  const approve = (call) => call.arguments.to === 'ann' || Promise.reject(new Error('Closed'));
  await expect(sdk().runTools({ ...loop, approve })).rejects.toThrow('Closed');
  expect(messages.slice(2).map(({ result }) => result.error?.code ?? result)).toEqual([1, 'stopped']);

  expect((await sdk().runTools({ ...loop, approve: () => true, maxSteps: 2 })).finish).toBe('max_steps');
  expect([made, provider.requests.length]).toEqual([['ann', 'ann', 'bob'], 3]);
});
