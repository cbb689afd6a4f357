import { expect, onTestFinished, test } from 'vitest';
import { agent, get, oneStep, tool } from '../testing/flows.ts';
import { connectModel, startApi, startBridle } from '../testing/harness.ts';
import { pick, startMcpServer, text } from '../testing/mcp-servers.ts';
import { reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const TOKEN = 'live-token-5f2b81c9d7e4';

async function team() {
  const owner = await bridle.account();
  await owner.ok('PATCH', `/api/workspaces/${owner.workspace}`, { onlyOwnersPublish: true });
  return { owner, editor: await bridle.member(owner, owner.workspace, 'editor'), api: await startApi() };
}

async function expectRefused(editor, method, path, body?) {
  const { status, body: problem } = await editor.request(method, path, body);
  expect([status, problem.detail], `${method} ${path}`).toEqual([403, expect.stringContaining('only owners')]);
}

const sending = (url, secret) =>
  oneStep(tool('http_request', { url, headers: { 'x-key': `{{ secrets.${secret} }}` } }));

test('an editor changes the secrets of drafts, and none that a live flow reads, set or not', async () => {
  const { owner, editor, api } = await team();
  const secret = (value, ...more) => ({ value, origins: [api.url, ...more] });
  await owner.ok('PUT', '/api/secrets/LIVE', secret(TOKEN));
  const slug = await owner.publish(sending(api.url, 'LIVE'));
  await owner.publish(sending(api.url, 'UNSET'));
  // What is live counts, whatever the draft says.
  await editor.ok('PUT', `/api/flows/${slug}`, sending(api.url, 'DRAFT'));
  expect((await editor.ok('GET', '/api/live-uses')).secrets).toEqual(['LIVE', 'UNSET']);

  await expectRefused(editor, 'PUT', '/api/secrets/LIVE', secret('another-value'));
  await expectRefused(editor, 'PUT', '/api/secrets/LIVE', secret(TOKEN, 'https://wider.example'));
  await expectRefused(editor, 'DELETE', '/api/secrets/LIVE');
  await expectRefused(editor, 'PUT', '/api/secrets/UNSET', secret('another-value'));
  for (const value of ['first-value', 'second-value']) await editor.ok('PUT', '/api/secrets/DRAFT', secret(value));
  await editor.ok('DELETE', '/api/secrets/DRAFT');
  await owner.call(slug);
  expect(api.requests.at(-1).headers['x-key']).toBe(TOKEN);

  await owner.ok('PATCH', `/api/workspaces/${owner.workspace}`, { onlyOwnersPublish: false });
  await editor.ok('DELETE', '/api/secrets/LIVE');
});

test('an editor works on a tool’s draft, and neither replaces its live secret nor deletes its versions', async () => {
  const { owner, editor, api } = await team();
  const paste = (token) => ({
    curl: `curl ${api.url}/orders -H 'Authorization: Bearer ${token}'`,
    replaceSecrets: true,
  });
  await reviewTool(owner, 'orders', paste(TOKEN));
  await owner.ok('POST', '/api/tools/orders/publish', {});
  await owner.ok('PUT', '/api/tools/orders/mcp', { offered: true });

  await expectRefused(editor, 'POST', '/api/tools/orders/import', paste('other-token-90817263aa'));
  await expectRefused(editor, 'DELETE', '/api/tools/orders');
  await editor.ok('PATCH', '/api/tools/orders', { description: 'Lists orders.' });
  await owner.ok('POST', '/api/tools/orders/test', { arguments: {}, version: 1 });
  expect(api.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN}`);

  for (const token of ['first-token-90817263aa', 'second-token-90817263aa'])
    await editor.ok('POST', '/api/tools/mine/import', paste(token));
  await editor.ok('DELETE', '/api/tools/mine');
});

test('an editor neither changes, deletes nor stands in for a provider that a live flow asks', async () => {
  const { owner, editor, api } = await team();
  await connectModel(owner, () => ({ text: 'Hello' }));
  await owner.publish(oneStep(agent({ model: 'fake/any' })));
  const admin = await bridle.account();
  const provider = { kind: 'openai-compatible', baseUrl: api.url, apiKey: 'another' };
  await admin.ok('PUT', '/api/providers/house', provider);
  await admin.ok('PUT', '/api/providers/house/sharing', { shared: true });
  await owner.publish(oneStep(agent({ model: 'house/any' })));

  await expectRefused(editor, 'PUT', '/api/providers/fake', provider);
  await expectRefused(editor, 'DELETE', '/api/providers/fake');
  await expectRefused(editor, 'PUT', '/api/providers/house', provider);
  await editor.ok('PUT', '/api/providers/trial', provider);
  await editor.ok('DELETE', '/api/providers/trial');
});

test('an editor changes no MCP server that a published tool calls', async () => {
  const { owner, editor } = await team();
  const mcp = await startMcpServer({ ping: { description: 'Pings.', run: () => text('pong') } }, TOKEN);
  onTestFinished(mcp.close);
  await editor.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url, token: 'mistyped-token' });
  await editor.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url, token: TOKEN });
  await pick(owner, 'ping');

  await expectRefused(editor, 'PUT', '/api/mcp-servers/remote', { url: mcp.url, token: 'another-token' });
  // The gate would then read the hints of a listing that fails.
  await expectRefused(editor, 'PUT', '/api/mcp-servers/remote', { url: mcp.url });
  await expectRefused(editor, 'PUT', '/api/mcp-servers/a_second', { url: mcp.url, secret: 'REMOTE_TOKEN' });
  await editor.ok('POST', '/api/mcp-servers/remote/check');
});

test('an editor changes no customer, nor what is visible of one', async () => {
  const { owner, editor, api } = await team();
  await owner.ok('PUT', '/api/customers/ada', { fields: { plan: 'gold' } });
  for (const method of ['PUT', 'PATCH']) await expectRefused(editor, method, '/api/customers/ada', { fields: {} });
  await expectRefused(editor, 'DELETE', '/api/customers/ada');
  for (const method of ['PUT', 'DELETE']) await expectRefused(editor, method, '/api/visible-fields/plan');
  await editor.ok('PUT', '/api/flows/trial', oneStep(get(api.url)));
  await editor.ok('POST', '/api/flows/trial/test', { customer: 'ada' });
});
