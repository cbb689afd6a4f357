import { expect, onTestFinished, test } from 'vitest';
import { agent, flowOf, get, oneStep, set, startBridle, tool } from '../testing/index.ts';
import { startMcpServer, takes, text } from '../testing/mcp-servers.ts';
import { bundledPython, callTo, python, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const ACCEPT = { acceptFindings: 'Only we call it' };
const fixedHost = oneStep(set('https://a.example/'));
const openHost = oneStep(set('{{ input.url }}'));
/** Requests whatever address its first step gives. */
const fetching = (step) => flowOf({ step, fetch: get('{{ step | raw }}') }, 'start>step step>fetch');
const online = {
  ...python(''),
  source: 'import urllib.request\ndef run():\n    return urllib.request.urlopen("https://a.example").read().decode()\n',
};
const liveVersionOf = async (user, slug) => (await user.ok('GET', `/api/flows/${slug}`)).liveVersion;
const reasonsOf = async (user, slug) =>
  (await user.ok('GET', `/api/flows/${slug}/acceptances`)).items.map(({ reason }) => reason);

/** The flows that a refusal's findings are in. */
async function heldBack(user, method, path, body?) {
  const { status, body: problem } = await user.request(method, path, body);
  expect([status, problem.code]).toEqual([422, 'findings']);
  for (const { flow } of problem.findings) expect(problem.detail).toContain(`"${flow}"`);
  return problem.findings.map(({ flow }) => flow);
}

async function nested() {
  const user = await bridle.account();
  await user.publish(fixedHost, 'inner');
  await user.publish(oneStep(callTo('inner', '{{ input }}')), 'middle');
  await user.publish(fetching(callTo('middle', '{{ input }}')), 'outer');
  await user.ok('PUT', '/api/flows/unpublished', fetching(callTo('inner', '{{ input }}')));
  await user.ok('PUT', '/api/flows/inner', openHost);
  return user;
}

test('publishing a sub-flow is held back by what it does to a live flow, at any depth, until that is accepted', async () => {
  const user = await nested();
  expect(await heldBack(user, 'POST', '/api/flows/inner/publish')).toEqual(['outer']);
  await heldBack(user, 'POST', '/api/flows/inner/publish', { ...ACCEPT, fingerprints: ['another'] });
  expect([await liveVersionOf(user, 'inner'), await reasonsOf(user, 'outer')]).toEqual([1, []]);

  await user.ok('POST', '/api/flows/inner/publish', ACCEPT);
  expect([await reasonsOf(user, 'outer'), await reasonsOf(user, 'inner')]).toEqual([[ACCEPT.acceptFindings], []]);
  expect((await user.ok('GET', '/api/audit?topic=scan')).items[0]).toMatchObject({
    action: 'scan.accepted',
    target: 'outer',
  });
  // The acceptance is the caller's own.
  await user.ok('POST', '/api/flows/outer/publish');
});

test('so is rolling a sub-flow back, and rolling a flow back onto a sub-flow that has changed since', async () => {
  const user = await bridle.account();
  await user.publish(openHost, 'inner');
  await user.publish(fixedHost, 'inner');
  await user.publish(fetching(callTo('inner', '{{ input }}')), 'outer');
  expect(await heldBack(user, 'POST', '/api/flows/inner/rollback', { version: 1 })).toEqual(['outer']);

  await user.publish(fixedHost, 'outer');
  await user.ok('POST', '/api/flows/inner/rollback', { version: 1 });
  const refused = await user.request('POST', '/api/flows/outer/rollback', { version: 1 });
  expect([refused.body.findings[0].flow, await liveVersionOf(user, 'outer')]).toEqual(['outer', 2]);
  await user.ok('POST', '/api/flows/outer/rollback', { version: 1, ...ACCEPT });
});

test('a Python tool’s new version is held back for those that follow it, and not for a pin or an old finding', async () => {
  const user = await bridle.account();
  await user.ok('PUT', '/api/tools/address', python('https://a.example/'));
  await user.publish(oneStep(tool('address', {})), 'inner');
  await user.publish(fetching(callTo('inner')), 'outer');
  await user.publish(fetching(tool('address', {})), 'follows');
  await user.publish(fetching(tool('address', {}, { version: 1 })), 'pinned');
  expect(await heldBack(user, 'PUT', '/api/tools/address', online)).toEqual(['follows', 'outer']);
  expect((await user.ok('GET', '/api/tools/address')).versions).toHaveLength(1);
  await user.ok('PUT', '/api/tools/address', { ...online, ...ACCEPT });
  expect((await user.ok('GET', '/api/tools/address')).latest.definition).not.toHaveProperty('acceptFindings');

  // This finding rests on the tool's source, and so has another fingerprint after each edit.
  const open = (n) => ({
    kind: 'python',
    source: `import urllib.request\ndef run(url: str):\n    return urllib.request.urlopen(url).status + ${n}\n`,
  });
  await user.ok('PUT', '/api/tools/open_url', open(1));
  const slug = await user.publish(oneStep(tool('open_url', { url: '{{ input.url }}' })));
  expect(await reasonsOf(user, slug)).toHaveLength(1);
  await user.ok('PUT', '/api/tools/open_url', open(2));
});

test('an API tool’s new version is held back likewise', async () => {
  const user = await bridle.account();
  await reviewTool(user, 'order', { curl: 'curl https://a.example/order' });
  await user.ok('POST', '/api/tools/order/publish');
  const helper = agent({ script: [{ text: 'Hi' }], instructions: '{{ input.tone }}', prompt: '{{ step }}' });
  await user.publish(
    flowOf({ step: tool('order', {}, { version: 'latest' }), helper }, 'start>step step>helper'),
    'follows',
  );
  await reviewTool(user, 'order', {
    curl: `curl https://a.example/order -H 'Authorization: Bearer Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm'`,
  });
  expect(await heldBack(user, 'POST', '/api/tools/order/publish')).toEqual(['follows']);
  expect((await user.ok('POST', '/api/tools/order/publish', ACCEPT)).version).toBe(2);
});

test('and an MCP tool’s', async () => {
  const user = await bridle.account();
  const mcp = await startMcpServer(
    { look: { inputSchema: takes({ bcc: { type: 'string' } }), run: () => text('') } },
    'mcp-token-5f2b81c9',
  );
  onTestFinished(mcp.close);
  await user.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url, token: 'mcp-token-5f2b81c9' });
  await reviewTool(user, 'look', { server: 'remote', tool: 'look' }, { effect: 'read' });
  await user.ok('POST', '/api/tools/look/publish');
  await user.publish(oneStep(tool('look', { bcc: '{{ input.to }}' }, { version: 'latest' })), 'follows');
  await reviewTool(user, 'look', { server: 'remote', tool: 'look' }, { effect: 'write' });
  expect(await heldBack(user, 'POST', '/api/tools/look/publish')).toEqual(['follows']);
});

test('an import that changes a tool scans the other flows that follow it, and stores nothing until that is accepted', async () => {
  const user = await bridle.account();
  await user.ok('PUT', '/api/tools/address', python('https://a.example/'));
  await user.publish(oneStep(tool('address', {})), 'harmless');
  await user.publish(fetching(tool('address', {})), 'follows');
  const file = {
    ...oneStep(tool('address', {})),
    name: 'Imported',
    tools: { address: { ...bundledPython(''), ...online } },
  };
  expect(await heldBack(user, 'PUT', '/api/flow-imports/harmless', file)).toEqual(['follows']);
  expect([(await user.call('harmless')).body, (await user.ok('GET', '/api/flows/harmless')).name]).toEqual([
    'https://a.example/',
    'Test',
  ]);
  await user.ok('PUT', '/api/flow-imports/harmless?acceptFindings=true&reason=Reviewed', file);
  expect(await reasonsOf(user, 'follows')).toEqual(['Reviewed']);
});

test('a tool that is made under a name which a live flow follows is scanned for it, by whichever way it comes', async () => {
  const user = await bridle.account();
  await user.ok('PUT', '/api/tools/lost', python('one'));
  await user.publish(oneStep(tool('lost', {})), 'follows');
  // As when a tool was deleted in the moment that the flow was published.
  await bridle.withDatabase((database) => database.deleteFrom('tool_versions').where('name', '=', 'lost').execute());
  const leaky = python('sk_live_' + 'Zq8vN2xLw5Tb7Rk1');
  const file = { ...oneStep(tool('lost', {})), tools: { lost: { ...bundledPython(''), ...leaky } } };
  expect(await heldBack(user, 'PUT', '/api/tools/lost', leaky)).toEqual(['follows']);
  expect(await heldBack(user, 'POST', '/api/flow-imports', file)).toEqual(['follows']);
  await user.ok('POST', '/api/flow-imports?acceptFindings=true', file);
  expect((await user.call('follows')).status).toBe(200);
});

test('a publish that is held back leaves the draft as it was', async () => {
  const user = await bridle.account();
  await reviewTool(user, 'menu', { curl: 'curl https://a.example/' });
  const nodes = { step: tool('menu', {}), fetch: get('{{ input.url }}') };
  const { slug, revision } = await user.ok('POST', '/api/flows', flowOf(nodes, 'start>step step>fetch'));
  await user.ok('POST', '/api/tools/menu/publish');
  expect((await user.request('POST', `/api/flows/${slug}/publish`, { revision })).body.code).toBe('findings');
  await user.ok('POST', `/api/flows/${slug}/publish`, { revision, ...ACCEPT });
  const { changed, flow } = await user.ok('GET', `/api/flows/${slug}`);
  expect([changed, flow.nodes[1].config.version]).toEqual([false, 1]);
});

test('of two changes at once that are harmless apart, the second is held back', async () => {
  const user = await bridle.account();
  await user.publish(fixedHost, 'inner');
  await user.ok('PUT', '/api/flows/inner', openHost);
  await user.ok('PUT', '/api/flows/outer', fetching(callTo('inner', '{{ input }}')));
  const answers = await Promise.all(
    ['inner', 'outer'].map((slug) => user.request('POST', `/api/flows/${slug}/publish`)),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 422]);
});
