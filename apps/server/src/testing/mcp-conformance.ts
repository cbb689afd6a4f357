// Runs the scenarios of MCP's conformance suite that apply to a server of tools: node apps/server/src/testing/mcp-conformance.ts
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addUser, createFullKey } from '../commands/admin.ts';
import { startServer } from '../server.ts';
import { flowOf, oneStep, set, start, tool } from './flows.ts';

const SUITE = '@modelcontextprotocol/conformance@0.1.16';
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

const dataFolder = mkdtempSync(join(tmpdir(), 'bridle-'));
const email = 'owner@example.com';
const bridle = await startServer({ host: '127.0.0.1', port: 0, dataFolder, variables: {}, onError: console.error });
await addUser(dataFolder, { email, password: 'a long password', admin: true, credits: null });
const authorization = `Bearer ${await createFullKey(dataFolder, email)}`;

async function send(method, path, body) {
  const call = request(bridle.url + path, { method, headers: { authorization } }).end(JSON.stringify(body));
  const [response] = await once(call, 'response');
  if (response.resume().statusCode >= 300) throw new Error(`${method} ${path} answered ${response.statusCode}.`);
}
for (const [slug, flow] of Object.entries(flows)) {
  await send('PUT', `/api/flows/${slug}`, flow);
  await send('POST', `/api/flows/${slug}/publish`, {});
}

// The suite cannot send a key, so this adds one and changes nothing else.
const proxy = createServer((incoming, outgoing) => {
  const options = { method: incoming.method, headers: { ...incoming.headers, authorization } };
  const passBack = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  incoming.pipe(request(`${bridle.url}/mcp`, options, passBack));
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${proxy.address().port}/mcp`;

const failed = [];
for (const scenario of scenarios) {
  const options = { cwd: dataFolder, stdio: 'inherit' };
  const [code] = await once(
    spawn('npx', ['-y', SUITE, 'server', '--url', url, '--scenario', scenario], options),
    'exit',
  );
  if (code !== 0) failed.push(scenario);
}
proxy.close();
await bridle.close(0);
rmSync(dataFolder, { recursive: true });
console.log(`${scenarios.length - failed.length} of ${scenarios.length} scenarios passed. ${failed.join(', ')}`);
process.exitCode = failed.length > 0 ? 1 : 0;
