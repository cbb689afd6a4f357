import { expect, test } from 'vitest';
import { flowOf, oneStep, set, tool } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

test('only a published version is live; versions never change, and can be rolled back to', async () => {
  await user.ok('PUT', '/api/flows/greet', oneStep(set('one')));
  expect((await user.call('greet')).body).toMatchObject({ status: 404, code: 'not_published' });
  expect(await user.ok('POST', '/api/flows/greet/publish', { note: 'First' })).toEqual({
    version: 1,
    url: `${bridle.server.url}/run/greet`,
    opens: [],
  });

  expect((await user.ok('PUT', '/api/flows/greet', oneStep(set('two')))).changed).toBe(true);
  expect((await user.call('greet')).body).toBe('one');
  const tested = await user.ok('POST', '/api/flows/greet/test', {});
  expect(await user.until(tested.id, 'succeeded')).toMatchObject({ output: 'two', version: null, trigger: 'test' });
  await user.ok('POST', '/api/flows/greet/publish');
  expect((await user.call('greet')).body).toBe('two');

  await user.ok('POST', '/api/flows/greet/rollback', { version: 1 });
  const { body, run } = await user.call('greet');
  expect([body, (await user.ok('GET', `/api/runs/${run}/flow`)).nodes[1].config.value]).toEqual(['one', 'one']);
  expect((await user.ok('GET', '/api/flows/greet/versions')).items).toMatchObject([
    { version: 2, live: false },
    { version: 1, live: true, note: 'First' },
  ]);
  expect((await user.request('POST', '/api/flows/greet/rollback', { version: 9 })).status).toBe(404);
  expect((await user.ok('POST', '/api/flows/greet/publish')).version).toBe(3);
});

test.each([
  ['{"format": 1,\n"name": }', 400, /not valid JSON/],
  [{ ...oneStep(set(1)), format: 2 }, 422, /^format: .*"format": 1/],
  [
    { ...oneStep(set(1)), edges: [{ source: 'start', to: 'step' }] },
    422,
    /edges\[0\].from: This is required.*no field "source"/,
  ],
  [flowOf({ a: set(1), b: set(2) }, 'start>a a>b b>a'), 422, /cycle: a → b → a/],
  [oneStep(tool('shell', {})), 422, /Node "step", Tool: There is no tool "shell"/],
  [oneStep(set({ a: '{{ nope.x }}' })), 422, /Node "step", Value › a: There is no node "nope"/],
])('bad flow file %# is refused with its place, and the draft is kept', async (file, status, detail) => {
  const slug = await user.publish(oneStep(set('kept')));
  const { body } = await user.request('PUT', `/api/flows/${slug}`, file);
  expect(body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(await user.ok('GET', `/api/flows/${slug}`)).toMatchObject({ revision: 1, changed: false });
});

test('the designer may save a draft with errors, but not publish it or overwrite another tab’s', async () => {
  const { slug, revision } = await user.ok('POST', '/api/flows', { ...oneStep(set(1)), name: 'Café: orders!' });
  expect(slug).toBe('cafe-orders');
  const save = { flow: oneStep(set('{{ half')), revision };
  expect((await user.ok('PUT', `/api/flows/${slug}/draft`, save)).problems).toMatchObject([
    { code: 'invalid_template', node: 'step' },
  ]);
  for (const action of ['publish', 'test'])
    expect((await user.request('POST', `/api/flows/${slug}/${action}`)).body.code).toBe('invalid_flow');
  expect((await user.request('PUT', `/api/flows/${slug}/draft`, save)).body).toMatchObject({
    status: 409,
    revision: revision + 1,
  });
});

test('nothing is done to a draft or a flow other than the one that the caller has seen', async () => {
  const path = '/api/flows/seen';
  const deleted = await user.ok('PUT', path, oneStep(set('deleted')));
  await user.ok('DELETE', path);
  await user.ok('PUT', path, oneStep(set('first')));
  const { id: flowId, revision } = await user.ok('PUT', path, oneStep(set('second')));
  await user.ok('POST', `${path}/publish`, { flowId, revision });
  await user.call('seen');
  const [{ id: run }] = (await user.ok('GET', '/api/runs?flow=seen')).items;
  const actions = [`${path}/publish`, `${path}/test`, `${path}/test-results`, `/api/runs/${run}/replay`];
  const flow = oneStep(set('stale'));

  for (const [seen, status] of [
    [{ flowId, revision: revision - 1 }, 409],
    [{ flowId: deleted.id, revision }, 404],
  ] as const) {
    for (const action of actions) expect((await user.request('POST', action, seen)).status, action).toBe(status);
    expect((await user.request('PUT', `${path}/draft`, { flow, ...seen })).status).toBe(status);
    const query = `flowId=${seen.flowId}&revision=${seen.revision}`;
    expect((await user.request('GET', `${path}/export?${query}`)).status).toBe(status);
  }
  expect((await user.request('POST', `${path}/rollback`, { version: 1, flowId: deleted.id })).status).toBe(404);
  expect((await user.request('DELETE', `${path}?flowId=${deleted.id}`)).status).toBe(404);
  expect(await user.ok('GET', path)).toMatchObject({ revision, changed: false });
  for (const action of actions) await user.ok('POST', action, { flowId, revision });
});

test('deleting a flow ends its endpoint and its keys, frees its slug, and keeps its runs', async () => {
  const slug = await user.publish(oneStep(set('old')));
  const site = bridle.withKey((await user.ok('POST', '/api/keys', { name: 'Site', flow: slug })).key);
  const { run } = await site.call(slug);
  await user.ok('DELETE', `/api/flows/${slug}`);
  expect((await user.call(slug)).status).toBe(404);
  await user.publish(oneStep(set('new')), slug);
  expect([(await user.call(slug)).body, (await site.call(slug)).status]).toEqual(['new', 401]);
  expect(await user.read(run)).toMatchObject({ output: 'old', flow: null, flowName: 'Test' });
});

test('history is filtered and paged, the newest first', async () => {
  const slug = await user.publish(oneStep(set('{{ input.message }}')));
  const a = await user.call(slug, { message: 'Lamp 100%' }, { 'bridle-customer': 'ann' });
  const b = await user.call(slug, {});
  const c = await user.call(slug, { message: 'Lamp 1000' });
  const ids = async (query) => (await user.ok('GET', `/api/runs?flow=${slug}&${query}`)).items.map(({ id }) => id);

  expect(await ids('')).toEqual([c.run, b.run, a.run]);
  expect(await ids(`limit=1&cursor=${(await user.ok('GET', `/api/runs?flow=${slug}&limit=1`)).next}`)).toEqual([b.run]);
  expect(await ids('status=failed')).toEqual([b.run]);
  expect(await ids('q=lamp')).toEqual([c.run, a.run]);
  for (const query of ['q=100%25', 'customer=ann', `q=${a.run}`]) expect(await ids(query)).toEqual([a.run]);
  expect(await ids('since=2100-01-01T00:00:00Z')).toEqual([]);
  expect(await ids(`since=${(await user.read(a.run)).startedAt}`)).toHaveLength(3);
  expect((await user.request('GET', '/api/runs?status=done')).body.detail).toMatch(/^status: /);
});
