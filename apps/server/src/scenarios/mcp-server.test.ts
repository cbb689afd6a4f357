import { request as httpRequest } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, oneStep, post, respond, set, start, tool } from '../testing/flows.ts';
import { emptyAccount, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const TOKEN = 'sk_live_0123456789abcdefghij';

async function connect(key, headers = {}, mode = 'legacy') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { authorization: `Bearer ${key}`, ...headers } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', bridle.server.url), { requestInit }));
  onTestFinished(() => client.close());
  return {
    tools: async () => (await client.listTools()).tools,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: (name, given = {}) => client.callTool({ name, arguments: given }),
  };
}
const runOf = (result) => result._meta['bridle/run'].id;
const echo = (schema) => flowOf({ start: start(schema), reply: respond('{{ input }}') }, 'start>reply');
const sendRaw = (user, text) => user.request('POST', '/mcp', text, { accept: 'application/json, text/event-stream' });

/** A published API tool with a secret, a customer's field and one argument, whose reply is shaped. */
async function publishApiTool(user, name, curl) {
  const { parameters } = await user.ok('POST', `/api/tools/${name}/import`, {
    curl: `${curl} -H 'Authorization: Bearer ${TOKEN}'`,
  });
  const classes = {
    account: { class: 'customer', field: 'account' },
    order: { class: 'ai', description: 'The order' },
  };
  const edits = parameters.flatMap(({ id, name }) => (classes[name] ? { id, ...classes[name] } : []));
  await user.ok('PATCH', `/api/tools/${name}`, {
    description: 'About an order',
    parameters: edits,
    shape: { show: ['echo', 'why'] },
  });
  await user.ok('POST', `/api/tools/${name}/review`);
  await user.ok('POST', `/api/tools/${name}/publish`);
}

test.each(['legacy', { pin: '2026-07-28' }])('published flows are tools, in the protocol of %j', async (mode) => {
  const user = await emptyAccount(bridle);
  const schema = { type: 'object', properties: { order: { type: 'integer' } }, required: ['order'] };
  await user.publish({ ...echo(schema), description: 'Finds an order' }, 'find');
  await user.publish(oneStep(set('Hello, {{ input.name }}{{ input.mark | default: "" }}')), 'greet');
  await user.publish(echo({ type: 'array', items: { $ref: '#/$defs/n' }, $defs: { n: { type: 'number' } } }), 'list');
  await user.publish(echo({ properties: { any: true } }), 'loose');
  await user.ok('PUT', '/api/flows/draft', echo());
  const client = await connect(user.key, { 'bridle-customer': 'ann' }, mode);

  expect(await client.tools()).toMatchObject([
    { name: 'find', description: 'Finds an order', inputSchema: schema },
    { name: 'greet', inputSchema: { type: 'object', properties: { name: {}, mark: {} }, required: ['name'] } },
    { name: 'list', inputSchema: { properties: { input: { type: 'array' } }, $defs: { n: { type: 'number' } } } },
    { name: 'loose', inputSchema: { type: 'object', properties: { any: {} } } },
    { name: '_run_result' },
  ]);
  const found = await client.call('find', { order: 7 });
  expect(found).toMatchObject({ isError: false, content: [{ text: '{"order":7}' }], structuredContent: { order: 7 } });
  expect(await user.read(runOf(found))).toMatchObject({ flow: 'find', trigger: 'mcp', customer: 'ann' });
  expect((await client.call('greet', { name: 'Ann' })).content).toEqual([{ type: 'text', text: 'Hello, Ann' }]);
  expect((await client.call('list', { input: [1, 2] })).content[0].text).toBe('[1,2]');
  const error = { code: 'invalid_input', detail: 'input.order is required.' };
  expect(await client.call('find')).toMatchObject({ isError: true, structuredContent: { error } });
  await expect(client.call('draft')).rejects.toMatchObject({ code: -32602 });
});

test('large integers stay exact, in a schema, in arguments and in a result', async () => {
  const user = await emptyAccount(bridle);
  await user.publish(
    JSON.stringify(echo({ properties: { id: { maximum: 0 } } })).replace(':0', ':9007199254740995'),
    'echo',
  );
  const call =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{"id":9007199254740993}}}';
  expect((await sendRaw(user, call)).text).toContain('"structuredContent":{"id":9007199254740993}');
  expect((await sendRaw(user, '{"jsonrpc":"2.0","id":1,"method":"tools/list"}')).text).toContain(
    '"maximum":9007199254740995',
  );
});

describe('an API tool', () => {
  test('is offered only by choice, with its secret and customer values out of sight', async () => {
    const api = await startApi(({ url, headers }, response) =>
      url.includes('order=gone')
        ? json(response, { why: 'No such order', margin: 1 }, 404)
        : json(response, { echo: headers.authorization, margin: 1 }),
    );
    const user = await emptyAccount(bridle, { credits: 10 });
    await publishApiTool(user, 'orders', `curl '${api.url}/orders?order=A1&account=acct-0001'`);
    await user.ok('PUT', '/api/customers/ann', { fields: { account: 'acct-ann-12345' } });
    await user.publish(oneStep(set('The flow')), 'orders');
    await user.publish(echo(), 'other');
    const client = await connect(user.key, { 'bridle-customer': 'ann' });
    await expect(client.call('_api_orders', { order: 'B2' })).rejects.toThrow('no tool');

    await user.ok('PUT', '/api/tools/orders/mcp', { offered: true });
    const tools = await client.tools();
    expect(tools.map(({ name }) => name)).toEqual(['orders', 'other', '_api_orders', '_run_result']);
    expect(Object.keys(tools[2].inputSchema.properties)).toEqual(['order']);
    expect(tools[2].annotations).toEqual({ readOnlyHint: true });
    const result = await client.call('_api_orders', { order: '{{ secrets }}' });
    expect(result.structuredContent).toEqual({ echo: expect.stringContaining('[redacted') });
    expect(decodeURIComponent(api.requests[0].url)).toBe('/orders?order={{ secrets }}&account=acct-ann-12345');
    expect(api.requests[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
    expect(await user.read(runOf(result))).toMatchObject({ trigger: 'mcp', creditsByNode: { orders: 1 } });
    const { error } = (await client.call('_api_orders', { order: 'gone' })).structuredContent;
    expect([error.status, error.body]).toEqual([404, { why: 'No such order' }]);
    expect((await client.call('_api_orders', { order: 'B2', account: 'bob' })).content[0].text).toContain(
      'not allowed',
    );
    expect((await (await connect(user.key)).call('_api_orders', { order: 'B2' })).content[0].text).toContain(
      'customer_missing',
    );
    expect((await user.ok('GET', '/api/credits')).balance).toBe(8);

    const limited = await connect((await user.ok('POST', '/api/keys', { name: 'Key', flow: 'orders' })).key);
    expect(await limited.names()).toEqual(['orders', '_run_result']);
    expect((await limited.call('orders')).content[0].text).toBe('The flow');
    for (const name of ['other', '_api_orders']) await expect(limited.call(name)).rejects.toThrow('no tool');
    expect(await (await connect((await emptyAccount(bridle)).key)).names()).toEqual(['_run_result']);

    await user.ok('DELETE', '/api/tools/orders');
    await publishApiTool(user, 'orders', `curl '${api.url}/orders?order=A1'`);
    expect(await client.names()).not.toContain('_api_orders');
  });

  test('is called by a limited key that names it, which cannot approve and dies with it', async () => {
    const api = await startApi((_request, response) => json(response, { echo: 'refunded' }));
    const user = await emptyAccount(bridle);
    const offer = (name, offered) => user.ok('PUT', `/api/tools/${name}/mcp`, { offered });
    const asked = { name: 'Key', tools: ['refund'] };
    for (const name of ['refund', 'other'])
      await publishApiTool(user, name, `curl ${api.url}/refunds --json '{"order":"A1"}'`);
    expect((await user.request('POST', '/api/keys', asked)).status).toBe(422);
    for (const name of ['refund', 'other']) await offer(name, true);
    await user.publish(echo());
    const { key, id } = await user.ok('POST', '/api/keys', asked);
    expect((await user.ok('GET', '/api/keys')).items.find((item) => item.id === id)).toMatchObject({
      flows: [],
      tools: ['refund'],
    });
    const client = await connect(key);
    expect(await client.names()).toEqual(['_api_refund', '_run_result']);
    await expect(client.call('_api_other', { order: 'B2' })).rejects.toThrow('no tool');

    const run = runOf(await client.call('_api_refund', { order: 'B2' }));
    const [approval] = await user.approvals(run);
    expect(approval.trigger).toBe('mcp');
    const { request } = bridle.withKey(key);
    expect((await request('POST', `/api/approvals/${approval.id}`, { decision: 'approve' })).status).toBe(403);
    await user.decide(approval, 'approve');
    expect((await client.call('_run_result', { run })).structuredContent).toEqual({ echo: 'refunded' });

    await offer('refund', false);
    expect(await client.names()).toEqual(['_run_result']);
    await user.ok('DELETE', '/api/tools/refund');
    expect((await request('GET', `/api/runs/${run}`)).status).toBe(401);
  });

  test('that writes waits for a person, and its result is read later by its caller alone', async () => {
    const api = await startApi((_request, response) => json(response, { echo: 'refunded' }));
    const user = await emptyAccount(bridle);
    await publishApiTool(user, 'refund', `curl ${api.url}/refunds --json '{"order":"A1"}'`);
    await user.ok('PUT', '/api/tools/refund/mcp', { offered: true });
    const client = await connect(user.key);
    const parked = await client.call('_api_refund', { order: 'B2' });
    const run = runOf(parked);
    expect(parked.structuredContent).toMatchObject({ run, status: 'waiting' });
    expect(parked.content[0].text).toMatch(new RegExp(`has to wait.*_run_result.*${run}`));
    expect(await client.call('_run_result', { run })).toEqual(parked);
    expect(api.requests).toEqual([]);

    await user.decide((await user.approvals(run))[0], 'approve');
    expect((await client.call('_run_result', { run })).structuredContent).toEqual({ echo: 'refunded' });
    expect(api.requests).toHaveLength(1);
    const otherKey = await connect((await user.ok('POST', '/api/keys', { name: 'Key' })).key);
    const otherCustomer = await connect(user.key, { 'bridle-customer': 'bob' });
    const notOfMcp = (await user.run(oneStep(set(1)))).run;
    for (const [reader, id] of [
      [otherKey, run],
      [otherCustomer, run],
      [client, notOfMcp],
    ])
      expect((await reader.call('_run_result', { run: id })).structuredContent.error.code).toBe('not_found');
  });
});

test('a flow’s own 503 is an error with the flow’s output, and a failed run', async () => {
  const user = await emptyAccount(bridle);
  const slug = await user.publish(flowOf({ reply: respond({ closed: true }, 503) }, 'start>reply'));
  expect(await (await connect(user.key)).call(slug)).toMatchObject({
    isError: true,
    structuredContent: { closed: true },
    _meta: { 'bridle/run': { status: 'failed' } },
  });
});

test('a flow’s failure says nothing of what its tools were answered', async () => {
  const api = await startApi((_request, response) => json(response, { private: 'margin' }, 500));
  const user = await emptyAccount(bridle);
  const result = await (await connect(user.key)).call(await user.publish(oneStep(post(api.url))));
  expect(result.isError).toBe(true);
  expect(JSON.stringify(result)).not.toContain('margin');
});

test('a long run is answered with its id before a client would give up', async () => {
  const waiting = [];
  const api = await startApi((_request, response) => void waiting.push(response));
  const user = await emptyAccount(bridle);
  const slug = await user.publish(oneStep(tool('http_request', { url: api.url }, { timeout: 600 })));
  const client = await connect(user.key);
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const call = client.call(slug);
  await eventually(() => expect(waiting).toHaveLength(1));
  timers.mock.calls.find(([, milliseconds]) => milliseconds === 50_000)[0]();
  const { run, status } = (await call).structuredContent;
  expect(status).toBe('running');
  json(waiting[0], 'true');
  expect((await client.call('_run_result', { run })).structuredContent).toMatchObject({ body: true });
});

test('refuses other sites’ pages, also under a name of theirs, and opens no stream', async () => {
  const user = await emptyAccount(bridle);
  const statusWith = (more) =>
    new Promise((resolve) => {
      const headers = {
        authorization: `Bearer ${user.key}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      };
      httpRequest(`${bridle.server.url}/mcp`, { method: 'POST', headers: { ...headers, ...more } }, (response) =>
        resolve(response.resume().statusCode),
      ).end('{"jsonrpc":"2.0","id":1,"method":"ping"}');
    });
  expect(await statusWith({ origin: 'https://other.example' })).toBe(403);
  expect(await statusWith({ origin: 'http://other.example', host: 'other.example' })).toBe(403);
  expect(await statusWith({ origin: bridle.server.url })).toBe(200);
  expect(await statusWith({ host: 'bridle.internal' })).toBe(200);
  for (const method of ['GET', 'DELETE']) expect((await user.request(method, '/mcp')).status).toBe(405);
});
