import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { json, startApi, startBridle } from '../testing/harness.ts';
import { pick, startMcpServer, takes, text } from '../testing/mcp-servers.ts';

const bridle = await startBridle();
const user = await bridle.account();

const good = (name, more = {}) => ({ name, inputSchema: takes({}), ...more });
const reasons = ({ unusable }) => Object.fromEntries(unusable.map(({ name, reason }) => [name, reason]));
const saying = (words) => expect.stringContaining(words);
const listed = (name, url) => user.ok('PUT', `/api/mcp-servers/${name}`, { url });

test('the official server’s good tools are listed and called, whatever else is on its pages', async () => {
  const pages = [
    [good('first'), { name: 'no_schema' }],
    [good('list', { inputSchema: { type: 'array' } })],
    [good('header', { inputSchema: takes({ a: { type: 'object', 'x-mcp-header': 'A' } }) }), good('last')],
  ];
  const handler = createMcpHandler(() => {
    const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', ({ params }) => {
      const page = Number(params?.cursor ?? 0);
      return { tools: pages[page], ...(pages[page + 1] && { nextCursor: String(page + 1) }) };
    });
    server.setRequestHandler('tools/call', ({ params }) => text(`Ran ${params.name}`));
    return server;
  });
  const api = await startApi(async ({ method, headers, body }, response) => {
    const reply = await handler.fetch(
      new Request('http://localhost/mcp', { method, headers, body: body || undefined }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });

  const server = await listed('official', `${api.url}/mcp`);
  expect([server.error, server.tools.map(({ name }) => name)]).toEqual([null, ['first', 'last']]);
  expect(reasons(server)).toEqual({
    no_schema: saying('inputSchema'),
    list: saying('inputSchema.type'),
    header: saying('x-mcp-header'),
  });
  await pick(user, 'last', { description: 'The last.' }, 'last', 'official');
  expect((await user.ok('POST', '/api/tools/last/test', { arguments: {} })).result).toBe('Ran last');
  const refused = await user.request('POST', '/api/tools/list/import', { server: 'official', tool: 'list' });
  expect([refused.status, refused.body.detail]).toEqual([422, saying('list cannot be imported. inputSchema.type')]);
});

test.each([
  ['2025-11-25', 'application/json'],
  ['2025-11-25', 'text/event-stream'],
  ['2026-07-28', 'application/json'],
])('each fault in raw replies of %s as %s costs only its own tool', async (version, type) => {
  const deep = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;
  const pages = [
    [null, good('nulls', { description: null, outputSchema: null, annotations: null }), good(7), good('')],
    [good('required', { inputSchema: { type: 'object', required: true } }), good('words', { description: ['a'] })],
    [good('icons', { icons: 'none', _meta: 1 }), good('twice'), good('hint', { annotations: { readOnlyHint: 'yes' } })],
    [good('deep', { inputSchema: takes({ a: 'DEEP' }) }), good('twice', { description: 'Later' })],
    [
      good('rows', { outputSchema: { type: 'array' } }),
      good('any', { inputSchema: { ...takes({ a: true }), $schema: 1 } }),
    ],
  ];
  const api = await startApi(({ body }, response) => {
    const { id, method, params } = JSON.parse(body || '{}');
    const page = Number(params?.cursor ?? 0);
    const isModern = version > '2026';
    const about = { capabilities: { tools: {} }, serverInfo: { name: 'raw', version: '1' } };
    const result = {
      initialize: { protocolVersion: version, ...about },
      'server/discover': isModern && { supportedVersions: [version], ...about },
      'tools/list': { tools: pages[page], nextCursor: pages[page + 1] ? String(page + 1) : null },
    }[method];
    if (id === undefined) return response.writeHead(202).end();
    if (!result) return json(response, { jsonrpc: '2.0', id, error: { code: -32601, message: 'No such method' } });
    const modern = isModern && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
    const message = JSON.stringify({ jsonrpc: '2.0', id, result: { ...result, ...modern } }).replace('"DEEP"', deep);
    json(response, type === 'application/json' ? message : `data: ${message}\n\n`, 200, { 'content-type': type });
  });

  const server = await listed('raw', `${api.url}/mcp`);
  expect([server.error, server.tools.map(({ name }) => name)]).toEqual([
    null,
    ['nulls', 'icons', 'twice', 'rows', 'any'],
  ]);
  expect(reasons(server)).toEqual({
    'Tool number 1': saying('not an object'),
    'Tool number 3': saying('name: '),
    'Tool number 4': saying('name is empty'),
    required: saying('inputSchema.required'),
    words: saying('description'),
    hint: saying('annotations.readOnlyHint'),
    deep: saying('nested'),
    twice: saying('same name'),
  });
  expect(await user.ok('GET', '/api/mcp-servers/raw')).toEqual(server);
});

test('a reviewed tool that becomes malformed has changed, and says how', async () => {
  const mcp = await startMcpServer({ find: {}, other: {} });
  onTestFinished(mcp.close);
  await listed('remote', mcp.url);
  await pick(user, 'find');
  mcp.tools.find.inputSchema = {};
  const { picked, tools } = await user.ok('POST', '/api/mcp-servers/remote/check', {});
  expect(tools).toMatchObject([{ name: 'other' }]);
  expect(picked).toMatchObject([{ drift: { removed: false, changes: [saying('inputSchema.type')] } }]);
});
