import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { flowOf, oneStep, set, start, tool } from '../testing/flows.ts';
import { startBridle } from '../testing/harness.ts';

const SUITE = '@modelcontextprotocol/conformance@0.1.16';
/** Those that apply to a server of tools. */
const scenarios = [
  'server-initialize',
  'ping',
  'tools-list',
  'tools-call-simple-text',
  'tools-call-error',
  'json-schema-2020-12',
  'dns-rebinding-protection',
];
const schema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { type: 'object', properties: { city: { type: 'string' } } } },
  properties: { address: { $ref: '#/$defs/address' } },
  additionalProperties: false,
};
const flows = {
  test_simple_text: oneStep(set('Some text')),
  test_error_handling: oneStep(tool('json_parse', { text: 'Not JSON' })),
  json_schema_2020_12_tool: flowOf({ start: start(schema) }, ''),
};

const bridle = await startBridle();
const user = await bridle.account();
for (const [slug, flow] of Object.entries(flows)) {
  await user.ok('PUT', `/api/flows/${slug}`, flow);
  await user.ok('POST', `/api/flows/${slug}/publish`, {});
}

// The suite cannot send a key, so this adds one and changes nothing else.
const proxy = createServer((incoming, outgoing) => {
  const options = { method: incoming.method, headers: { ...incoming.headers, authorization: `Bearer ${user.key}` } };
  const passBack = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  incoming.pipe(request(`${bridle.server.url}/mcp`, options, passBack));
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
afterAll(() => proxy.close().closeAllConnections());
const url = `http://127.0.0.1:${proxy.address().port}/mcp`;

// The first of them installs the suite.
test.for(scenarios)('MCP’s conformance suite passes %s', { timeout: 300_000 }, async (scenario) => {
  const args = ['-y', SUITE, 'server', '--url', url, '--scenario', scenario];
  const { error, stdout } = await new Promise((resolve) =>
    execFile('npx', args, { cwd: bridle.folder }, (error, stdout) => resolve({ error, stdout })),
  );
  expect(error, stdout).toBeNull();
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});
