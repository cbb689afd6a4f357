import { limits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { oneAgent, oneStep, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';
import { python, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const user = await bridle.account();
const rename = (name, to) => user.request('POST', `/api/tools/${name}/rename`, { to });

test('a renamed tool takes along its flows, their versions, its samples, keys and chats, and a run that waits', async () => {
  const api = await startApi();
  await reviewTool(user, 'refund', { curl: `curl ${api.url}/refunds -d note=A1` });
  await user.ok('POST', '/api/tools/refund/publish');
  await user.ok('PUT', '/api/tools/refund/mcp', { offered: true });
  const key = await user.ok('POST', '/api/keys', { name: 'Assistant', tools: ['refund'] });
  await user.ok('POST', '/api/conversations', { model: 'scripted/turns', tools: ['refund'] });
  const slug = await user.publish(oneStep(tool('refund', { note: 'first' })));
  await user.publish(oneStep(tool('refund', { note: 'second' })), slug);
  const sampled = await user.call(slug);
  const script = [{ calls: [{ tool: 'refund', arguments: { note: 'asked' } }] }, { text: 'Done' }];
  const waiting = await user.run(oneAgent({ script }, { refund: tool('refund', {}) }));
  expect(waiting.status).toBe(202);

  expect((await rename('refund', 'pay_back')).body).toEqual({ name: 'pay_back' });

  expect((await user.request('GET', '/api/tools/refund')).status).toBe(404);
  expect((await user.ok('GET', '/api/tools/pay_back/samples')).items.map(({ run }) => run)).toEqual([sampled.run]);
  expect(await user.ok('GET', `/api/flows/${slug}`)).toMatchObject({ changed: false });
  expect((await user.ok('GET', '/api/keys')).items.find(({ id }) => id === key.id).tools).toEqual(['pay_back']);
  expect((await user.ok('GET', '/api/tools/pay_back/mcp')).offered).toBe(true);
  expect((await user.ok('GET', '/api/conversations')).items[0].tools).toEqual(['pay_back']);
  await user.call(slug);
  await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  await user.call(slug);
  await user.decide((await user.approvals(waiting.run))[0], 'approve');
  await user.until(waiting.run, 'succeeded');
  expect(api.requests.map(({ body }) => body)).toEqual(
    ['second', 'second', 'first', 'asked'].map((id) => `note=${id}`),
  );
});

test('a finding that was accepted stays so after a rename', async () => {
  const source = 'from urllib.request import urlopen\ndef run(url: str):\n    return urlopen(url, b"x").status\n';
  await user.ok('PUT', '/api/tools/runner', { kind: 'python', source, effect: 'write' });
  const flow = oneAgent(
    { prompt: '{{ input.message }}', script: [{ text: 'Hi' }] },
    { runner: tool('runner', {}, { approval: 'never' }) },
  );
  await user.ok('PUT', '/api/flows/risky', flow);
  expect((await user.request('POST', '/api/flows/risky/publish', {})).body.code).toBe('findings');
  await user.publish(flow, 'risky');
  await rename('runner', 'evaluator');
  await user.ok('POST', '/api/flows/risky/publish', {});

  await user.publish(oneAgent({ script: [{ text: 'Hi' }] }, {}), 'risky');
  await rename('evaluator', 'opener');
  await user.ok('POST', '/api/flows/risky/rollback', { version: 1 });
});

test('after a rename, and one back, earlier runs are replayed and retried, tests pass and versions roll back', async () => {
  let isDown = false;
  const api = await startApi((_request, response) => json(response, {}, isDown ? 400 : 200));
  await reviewTool(user, 'here', { curl: `curl '${api.url}/find?q=lamp'` });
  await user.ok('POST', '/api/tools/here/publish');
  const slug = await user.publish(oneStep(tool('here', { q: 'desk' })));
  const passed = await user.call(slug);
  await user.ok('POST', `/api/flows/${slug}/tests`, { run: passed.run, name: 'Desk' });
  isDown = true;
  const failed = [await user.call(slug), await user.call(slug)];
  isDown = false;

  for (const [name, to] of [
    ['here', 'yonder'],
    ['yonder', 'here'],
  ]) {
    await rename(name, to);
    expect((await user.ok('POST', `/api/flows/${slug}/test-results`, {})).items).toMatchObject([{ passed: true }]);
    await user.until((await user.ok('POST', `/api/runs/${passed.run}/replay`, {})).id, 'succeeded');
    await user.until((await user.ok('POST', `/api/runs/${failed.pop().run}/retry`)).id, 'succeeded');
    const exported = await user.ok('GET', `/api/flows/${slug}/export?version=1&tests=true`);
    expect(JSON.stringify(exported)).not.toContain(`"${name}`);
    await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  }
});

test('a draft’s failed run is retried with its renamed tool, and never with one that has taken the name', async () => {
  let isDown = true;
  const api = await startApi((_request, response) => json(response, {}, isDown ? 400 : 200));
  async function addTool(name, path) {
    await reviewTool(user, name, { curl: `curl '${api.url}${path}?q=lamp'` });
    await user.ok('POST', `/api/tools/${name}/publish`);
  }
  await addTool('first', '/own');
  await addTool('stranger', '/other');
  await user.ok('PUT', '/api/flows/tried', oneStep(tool('first', { q: 'desk' })));
  const failed = await Array.fromAsync([1, 2, 3], async () => {
    const { id } = await user.ok('POST', '/api/flows/tried/test', {});
    return user.until(id, 'failed');
  });
  isDown = false;
  const retry = () => user.request('POST', `/api/runs/${failed.pop().id}/retry`);

  await rename('first', 'second');
  await user.until((await retry()).body.id, 'succeeded');
  await rename('second', 'third');
  await rename('stranger', 'first');
  await user.until((await retry()).body.id, 'succeeded');

  await user.ok('PUT', '/api/flows/tried', oneStep(tool('date_time', {})));
  await user.ok('DELETE', '/api/tools/third');
  await rename('first', 'third');
  expect((await retry()).body.detail).toContain('the tool "third", which was deleted');
  expect(api.requests.map(({ url }) => url)).toEqual(Array(5).fill('/own?q=desk'));
});

test('a name that a tool has, or that a flow wants for another, is refused', async () => {
  for (const name of ['one', 'two']) await user.ok('PUT', `/api/tools/${name}`, python(name));
  await user.ok('PUT', '/api/flows/orphan', oneStep(tool('two', {})));
  await user.ok('PUT', '/api/flows/orphan/draft', { flow: oneStep(tool('gone', {})), revision: 1 });
  expect((await rename('one', 'two')).body.detail).toContain('already a tool "two"');
  expect((await rename('one', 'gone')).body.detail).toContain('"orphan" names a missing tool');
  expect((await rename('one', 'http_request')).body.detail).toContain('built-in');
  await user.ok('GET', '/api/tools/one');
});

test('a version that would break a flow is refused, unless that flow is pinned', async () => {
  const api = await startApi((_request, response) => json(response, {}, api.requests.length > 1 ? 200 : 400));
  await reviewTool(user, 'find', { curl: `curl '${api.url}/find?q=lamp&city=Oslo'` });
  await user.ok('POST', '/api/tools/find/publish');
  const slug = await user.publish(oneStep(tool('find', { q: 'desk', city: 'Rome' }, { version: 'latest' })));
  const failed = await user.call(slug);
  const { parameters } = await user.ok('GET', '/api/tools/find/draft');
  await user.ok('PATCH', '/api/tools/find', { remove: [parameters.find(({ name }) => name === 'city').id] });
  await user.ok('POST', '/api/tools/find/review');
  const refused = await user.request('POST', '/api/tools/find/publish');
  expect([refused.status, refused.body.breaks.map((flow) => flow.in)]).toEqual([409, ['draft', 'live']]);
  expect(await user.ok('POST', '/api/tools/find/publish', { pinFlows: true })).toEqual({ version: 2 });
  expect((await user.call(slug)).status).toBe(200);
  await user.until((await user.ok('POST', `/api/runs/${failed.run}/retry`)).id, 'succeeded');
  expect(api.requests.map(({ url }) => url)).toEqual(Array(3).fill('/find?q=desk&city=Rome'));
  expect(await user.ok('GET', `/api/flows/${slug}`)).toMatchObject({ changed: false });
});

const paths = { '/pets': { get: { operationId: 'list' } } };

test.each([
  [{ openapi: '3.1.0', paths }, '/pets'],
  [{ openapi: '3.1.0', servers: [{ url: '/v2' }], paths }, '/v2/pets'],
  [{ openapi: '3.1.0', servers: [{ url: 'v2' }], paths }, '/docs/v2/pets'],
  [{ swagger: '2.0', basePath: '/v1', paths }, '/v1/pets'],
])('%j, fetched by its URL, calls %s on the same host', async (document, path) => {
  const api = await startApi((_request, response) => json(response, document));
  const { fetched } = await user.ok('POST', '/api/openapi-operations', { url: `${api.url}/docs/api.json?key=hush` });
  expect(fetched.url).toBe(`${api.url}/docs/api.json`);
  await user.ok('POST', '/api/tools/pets/import', { ...fetched, operation: 'list' });
  await user.ok('POST', '/api/tools/pets/test', { arguments: {} });
  expect(api.requests[1].url).toBe(path);
});

test.each([
  ['404 Not Found. Check the address', 404, '{}'],
  ['needs a sign-in', 401, '{}'],
  ['gives a web page', 200, '<!doctype html><title>Docs</title>'],
  ['not an OpenAPI document', 200, '{"a":1}'],
  ['not UTF-8', 200, Buffer.from('title: caf\xe9', 'latin1')],
  ['over 10 MB', 200, Buffer.alloc(limits.bodyBytes + 1, ' ')],
])('a URL is refused with “%s”', async (cause, status, body) => {
  const api = await startApi((_request, response) => response.writeHead(status).end(body));
  const answer = await user.request('POST', '/api/openapi-operations', { url: api.url });
  expect([answer.status, answer.body.detail]).toEqual([422, expect.stringContaining(cause)]);
});
