import { expect, onTestFinished, test } from 'vitest';
import { flowOf, get, oneStep, set, startBridle, tool } from '../testing/index.ts';
import { startMcpServer } from '../testing/mcp-servers.ts';
import { bundledPython, callTo, python, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
/** An admin would see everybody’s entries. */
const member = () => bridle.account({ admin: false });
const tables = [
  ...['flows', 'flow_versions', 'acceptances', 'test_cases', 'deleted_names', 'audit_log'],
  ...['tool_versions', 'tool_drafts', 'tool_revisions', 'mcp_servers', 'secrets', 'connections', 'customers'],
];
const everything = () =>
  bridle.withDatabase((database) =>
    Array.fromAsync(tables, async (table) => new Set(await database.selectFrom(table).selectAll().execute())),
  );
const entriesOf = async (user) =>
  (await user.ok('GET', '/api/audit')).items.map(
    ({ action, target, detail }) => `${action} ${target}${detail ? `: ${detail}` : ''}`,
  );

/** Sends a request while a table is missing, and expects that it fails and stores nothing. */
async function failsWithout(table, user, request) {
  const rename = (from, to) =>
    bridle.withDatabase((database) => database.schema.alterTable(from).renameTo(to).execute());
  const before = await everything();
  await rename(table, 'away');
  const { status } = await user.request(...request).finally(() => rename('away', table));
  expect([request[1], status]).toEqual([request[1], 500]);
  expect(await everything()).toEqual(before);
  expect(bridle.errors.splice(0)).not.toEqual([]);
}

/** The request fails whole without the audit log. With it, this gives the entries that it leaves, the oldest first. */
async function recorded(user, ...request) {
  await failsWithout('audit_log', user, request);
  const { length } = await entriesOf(user);
  await user.ok(...request);
  return (await entriesOf(user)).slice(0, -length).reverse();
}

const openHost = oneStep(get('{{ input.url }}'));
const testCase = { name: 'A', input: 1, expect: { status: 'failed' }, recording: { run: '', times: {}, answers: [] } };
const file = (word) => ({
  ...flowOf({ step: tool('word', {}), sub: callTo('inner') }, 'start>step step>sub'),
  tools: { word: bundledPython('one') },
  flows: { inner: oneStep(set(word)) },
  tests: [testCase],
});

test('a flow’s version, its acceptances and their entries are stored together', async () => {
  const user = await member();
  await user.publish(oneStep(set(1)), 'one');
  await user.ok('PUT', '/api/flows/one', openHost);
  const publish = ['POST', '/api/flows/one/publish', { acceptFindings: 'Ours', skipTests: true }];
  // Its last write, after the acceptances and the version.
  await failsWithout('schedules', user, publish);
  expect(await recorded(user, ...publish)).toEqual([
    expect.stringMatching(/^scan.accepted one: \w+ at step: Ours$/),
    'flow.published one: Version 2; tests skipped',
  ]);
  expect(await recorded(user, 'POST', '/api/flows/one/rollback', { version: 1 })).toEqual([
    'flow.rolled_back one: To version 1',
  ]);
  expect(await recorded(user, 'DELETE', '/api/flows/one')).toEqual(['flow.deleted one']);
});

test.each([
  ['POST', '/api/flow-imports'],
  ['PUT', '/api/flow-imports/test'],
])('%s: an import stores its tools, flows, test cases and entry together', async (method, path) => {
  const user = await member();
  await failsWithout('test_cases', user, [method, path, file('a')]);
  expect(await recorded(user, method, `${path}?acceptFindings=true`, file('a'))).toEqual([
    'flow.imported test: The tool word was added; findings accepted',
  ]);
});

test('an import is recorded if it changes only a called flow, and not if it changes nothing', async () => {
  const user = await member();
  for (const word of ['a', 'a', 'b', 'b']) await user.ok('PUT', '/api/flow-imports/top', file(word));
  expect((await entriesOf(user)).filter((entry) => entry.startsWith('flow.imported'))).toHaveLength(2);
});

test('each change of a tool is stored with its entry, and so are the secrets that it brings', async () => {
  const user = await member();
  const curl = `curl https://a.example/ -H 'Authorization: Bearer Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm'`;
  expect(await recorded(user, 'POST', '/api/tools/menu/import', { curl })).toEqual([
    'tool.imported menu: Secrets: MENU_AUTHORIZATION',
  ]);
  const { id } = (await user.ok('GET', '/api/tools/menu/draft')).parameters.find(({ secret }) => secret);
  const edit = { description: 'The menu.', parameters: [{ id, value: 'Hd9JmZq8vN2xLw5Tb7Rk1Yc4' }] };
  const steps = [
    ['PATCH', '/api/tools/menu', edit],
    ['POST', '/api/tools/menu/review'],
    ['POST', '/api/tools/menu/publish'],
    ['POST', '/api/tools/menu/rename', { to: 'card' }],
    ['DELETE', '/api/tools/card'],
    ['PUT', '/api/tools/word', python('one')],
  ];
  expect((await Array.fromAsync(steps, (step) => recorded(user, ...step))).flat()).toEqual([
    'secret.stored menu: Secrets: MENU_AUTHORIZATION_2',
    'tool.reviewed menu: Revision 3',
    'tool.published menu: Version 1',
    'tool.renamed card: From menu',
    'tool.deleted card',
    'tool.published word: Version 1',
  ]);
});

test('an MCP server and its token are stored with their entry', async () => {
  const [user, mcp] = [await member(), await startMcpServer({})];
  onTestFinished(mcp.close);
  expect(await recorded(user, 'PUT', '/api/mcp-servers/crm', { url: mcp.url, token: 'hush' })).toEqual([
    `tool.server_saved crm: ${new URL(mcp.url).origin}; Secret: CRM_TOKEN; new token`,
  ]);
  expect(await recorded(user, 'DELETE', '/api/mcp-servers/crm')).toEqual(['tool.server_deleted crm']);
});

test('the example shop is recorded, and checked, as a person’s own steps would be', async () => {
  const [user, other] = [await member(), await member()];
  const ofTool = ['tool.imported', 'tool.reviewed', 'tool.published'];
  expect((await recorded(user, 'POST', '/api/examples/shop')).map((entry) => entry.split(' ')[0])).toEqual([
    ...ofTool,
    ...ofTool,
    'flow.imported',
    'flow.published',
  ]);

  await reviewTool(other, 'shop_refund', { curl: 'curl https://a.example/' });
  const { body } = await other.request('POST', '/api/examples/shop');
  expect(body).toMatchObject({ code: 'invalid_flow', detail: expect.stringContaining('shop_refund') });
  expect((await other.ok('GET', '/api/flows/shop-support')).liveVersion).toBeNull();
});
