import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { readLimits } from '../platform/load.ts';
import { eventually } from '../testing/api-user.ts';
import { flowOf, get, oneStep, respond, set, tool } from '../testing/flows.ts';
import { json, onPostgres, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle({
  BRIDLE_LIMITS: `runs=5, runsPerAccount=3, wokenRuns=3, wokenRunsPerAccount=2, runDataPerAccount=250000,
    bodies=250000, bodiesPerAccount=150000, streams=3, streamsPerAccount=2, runSteps=50`,
});
const ASYNC = { prefer: 'respond-async' };
/** These fill the server with async calls, which PostgreSQL would queue. */
const withoutQueue = test.skipIf(onPostgres);
const quick = oneStep(set('done'));

/** An API that answers nothing until it is told to. */
async function heldApi() {
  const held = [];
  const state = { isOpen: false };
  const api = await startApi((_request, response) => (state.isOpen ? json(response, {}) : held.push(response)));
  const release = (isOpen = true) => {
    state.isOpen = isOpen;
    for (const response of held.splice(0)) json(response, {});
  };
  return { flow: oneStep(get(api.url)), held, release };
}

async function startRuns(user, slug, count, input = {}) {
  const answers = await Promise.all(Array.from({ length: count }, () => user.call(slug, input, ASYNC)));
  expect(answers.map(({ status }) => status)).toEqual(Array(count).fill(202));
  return answers.map(({ run }) => run);
}

const allSucceed = (user, ids) => Promise.all(ids.map((id) => user.until(id, 'succeeded')));

function expectRefusal(answer, status, limit) {
  expect(answer).toMatchObject({ status, body: { limit, detail: expect.stringContaining(`(${limit})`) } });
  expect(Number(answer.headers.get('retry-after'))).toBeGreaterThan(0);
}

/** A call whose headers the server has read, and whose body is never sent. */
async function withoutBody(user, slug, length) {
  const headers = {
    authorization: `Bearer ${user.key}`,
    'content-type': 'application/json',
    'content-length': length,
    expect: '100-continue',
  };
  const sent = request(`${bridle.server.url}/run/${slug}`, { method: 'POST', headers, agent: false });
  const status = new Promise((resolve) => sent.on('response', ({ statusCode }) => resolve(statusCode)));
  sent.on('error', () => {});
  onTestFinished(() => void sent.destroy());
  await once(sent, 'continue');
  return { status, hangUp: () => sent.destroy() };
}

withoutQueue(
  'a full account gets 429 before its body is read, another goes on, and a full server answers 503',
  async () => {
    const [flooder, other] = [await bridle.account(), await bridle.account()];
    const api = await heldApi();
    const [slug, otherSlug] = [await flooder.publish(api.flow), await other.publish(api.flow)];
    const once = { ...ASYNC, 'idempotency-key': 'one' };
    const ids = [(await flooder.call(slug, {}, once)).run, ...(await startRuns(flooder, slug, 2))];

    expectRefusal(await flooder.call(slug), 429, 'runsPerAccount');
    expect(await (await withoutBody(flooder, slug, 100)).status).toBe(429);
    expect((await flooder.call(slug, {}, once)).run).toBe(ids[0]);
    expect((await other.run(quick)).body).toBe('done');
    const otherIds = await startRuns(other, otherSlug, 2);
    expectRefusal(await other.call(otherSlug), 503, 'runs');

    await flooder.ok('POST', `/api/runs/${ids.pop()}/cancel`);
    ids.push(...(await startRuns(flooder, slug, 1)));
    api.release();
    await Promise.all([allSucceed(flooder, ids), allSucceed(other, otherIds)]);
  },
);

withoutQueue('an answer that finds no room is not used up', async () => {
  const user = await bridle.account();
  const api = await heldApi();
  const asking = await user.run(oneStep(tool('date_time', {}, { approval: 'always' })));
  const [approval] = await user.approvals(asking.run);
  const ids = await startRuns(user, await user.publish(api.flow), 3);
  expectRefusal(await user.decide(approval, 'approve'), 429, 'runsPerAccount');
  api.release();
  await allSucceed(user, ids);
  expect((await user.decide(approval, 'approve')).status).toBe(200);
  await user.until(asking.run, 'succeeded');
});

withoutQueue('large runs fill an account before many do', async () => {
  const user = await bridle.account();
  const api = await heldApi();
  const slug = await user.publish(api.flow);
  const input = { text: 'x'.repeat(140_000) };
  const ids = [...(await startRuns(user, slug, 1, input)), ...(await startRuns(user, slug, 1, input))];
  expectRefusal(await user.call(slug), 429, 'runDataPerAccount');
  api.release();
  await allSucceed(user, ids);
  expect((await user.call(slug, input)).status).toBe(200);
});

test('bodies that are being read are bounded, small ones always pass, and a hang-up frees the room', async () => {
  const [user, other] = [await bridle.account(), await bridle.account()];
  const [slug, otherSlug] = [await user.publish(quick), await other.publish(quick)];
  const large = { text: 'x'.repeat(120_000) };
  const slow = await withoutBody(user, slug, 140_000);
  expectRefusal(await user.call(slug, large), 429, 'bodiesPerAccount');
  expectRefusal(await user.request('PUT', '/api/flows/large', large), 429, 'bodiesPerAccount');
  expectRefusal(await other.call(otherSlug, large), 503, 'bodies');
  const chunked = await fetch(`${bridle.server.url}/run/${slug}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${user.key}` },
    body: new Blob([large.text]).stream(),
    duplex: 'half',
  });
  expect(chunked.status).toBe(429);
  expect((await user.call(slug)).status).toBe(200);
  slow.hangUp();
  await eventually(async () => expect((await user.call(slug, large)).status).toBe(200));
});

test('open streams are bounded, and a refused one starts no run', async () => {
  const [user, other] = [await bridle.account(), await bridle.account()];
  const parks = oneStep(tool('delay', { seconds: 3600 }));
  const slug = await user.publish(parks);
  const [path, otherPath] = [await user.call(slug), await other.run(parks)].map(({ run }) => `/api/runs/${run}/events`);
  const watching = new AbortController();
  const watch = (who, where) => who.send('GET', where, undefined, {}, watching.signal);
  const open = [await watch(user, path), await watch(user, path), await watch(other, otherPath)];
  expectRefusal(await user.call(slug, {}, { accept: 'text/event-stream' }), 429, 'streamsPerAccount');
  expectRefusal(await other.request('GET', otherPath), 503, 'streams');
  expect(open.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect((await user.ok('GET', '/api/runs')).items).toHaveLength(1);
  watching.abort();
  await eventually(async () => expect((await user.call(slug, {}, { accept: 'text/event-stream' })).status).toBe(200));
});

test('after a restart, due runs wake a few at a time, each account in turn, and all of them finish', async () => {
  const [many, few] = [await bridle.account(), await bridle.account()];
  const api = await heldApi();
  const { variables } = bridle.options;
  bridle.options.variables = { ...variables, BRIDLE_LIMITS: '' };
  await bridle.restart();
  const ids = await startRuns(many, await many.publish(api.flow), 20);
  const [last] = await startRuns(few, await few.publish(api.flow), 1);
  await eventually(() => expect(api.held).toHaveLength(21));
  bridle.options.variables = variables;
  await bridle.restart(async () => void api.held.splice(0));

  await eventually(() => expect(api.held).toHaveLength(3));
  expect((await many.run(quick)).body).toBe('done');
  expect(api.held).toHaveLength(3);
  api.release(false);
  await few.until(last, 'succeeded');
  api.release();
  await allSucceed(many, ids);
});

test('a flow’s rate refuses the call after the last, and no other flow’s', async () => {
  const user = await bridle.account();
  const flow = flowOf({ start: { kind: 'start', config: { rate: 2 } }, reply: respond(1) }, 'start>reply');
  const slug = await user.publish(flow);
  const keyed = (key) => user.call(slug, {}, { 'idempotency-key': key });
  const first = await keyed('first');
  const answers = await Promise.all([user.call(slug), user.call(slug), keyed('second')]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
  expectRefusal(await user.call(slug), 429, 'rate');
  expect((await keyed('first')).run).toBe(first.run);
  expect((await user.run(flow)).status).toBe(200);
});

test('a run fails at the limit on steps, though its loop goes on after errors', async () => {
  const user = await bridle.account();
  const loop = { kind: 'each', config: { items: '{{ input }}', result: '{{ one }}', onError: 'collect' } };
  const slug = await user.publish(
    flowOf({ loop, one: { ...set(1), parent: 'loop' }, reply: respond('done') }, 'start>loop loop>reply'),
  );
  expect((await user.call(slug, Array(47).fill(0))).body).toBe('done');
  expect((await user.call(slug, Array(500).fill(0))).body).toMatchObject({
    code: 'too_many_steps',
    detail: 'The run passed the limit of 50 steps (runSteps).',
  });
});

test('a run fails at the limit on working time', async () => {
  bridle.options.variables = { ...bridle.options.variables, BRIDLE_LIMITS: 'runSeconds=1' };
  await bridle.restart();
  const { body } = await (await bridle.account()).run((await heldApi()).flow);
  expect(body).toMatchObject({ code: 'run_too_long', detail: expect.stringContaining('(runSeconds)') });
});

test.each(['run=5', 'runs=0', 'runs=1e3', 'runs', 'constructor=1'])('BRIDLE_LIMITS=%s stops the start', (entry) => {
  expect(() => readLimits([entry])).toThrow(`BRIDLE_LIMITS has "${entry}"`);
});
