import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { agent, flowOf, get, oneStep, PASSWORD, respond, set, startApi, startBridle, tool } from '../testing/index.ts';
import { startMcpServer, text } from '../testing/mcp-servers.ts';
import { callTo, python, reviewTool } from '../testing/own-tools.ts';
import { cookiesOf } from '../testing/people.ts';
import { promoter, stages } from '../testing/stages.ts';

const bridle = await startBridle();
const TOKEN = 'Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm';
const tables = [
  ...['flows', 'flow_versions', 'definitions', 'acceptances', 'audit_log', 'schedules', 'webhooks'],
  ...['tool_versions', 'tool_drafts', 'tool_revisions', 'mcp_servers', 'secrets', 'variables'],
];
const everything = (but = []) =>
  bridle.withDatabase((database) =>
    Array.fromAsync(
      tables.filter((table) => !but.includes(table)),
      async (table) => new Set(await database.selectFrom(table).selectAll().execute()),
    ),
  );
const outcomes = ({ flows, tools }) =>
  Object.fromEntries([...flows, ...tools].map(({ slug, name, outcome }) => [slug ?? name, outcome]));
const answerOf = async (user, slug, input?) => (await user.call(slug, input)).body;
const putTool = (user, name, value) => user.ok('PUT', `/api/tools/${name}`, python(value));
const toolNames = async (user) =>
  (await user.ok('GET', '/api/tools')).items.filter(({ kind }) => kind !== 'built-in').map(({ name }) => name);
const draftOf = async (user, slug) => (await user.ok('GET', `/api/flows/${slug}`)).flow;
const both = flowOf(
  { word: tool('word', {}), inner: callTo('inner'), reply: respond('{{ word }} {{ inner }}') },
  'start>word word>inner inner>reply',
);

async function withBoth() {
  const made = await stages(bridle);
  await putTool(made.staging, 'word', 'one');
  await made.staging.publish(oneStep(set('a')), 'inner');
  await made.staging.publish(both, 'top');
  return made;
}

test('a flow goes live with its tool and sub-flow, a second promotion does nothing, and a change shows', async () => {
  const { staging, production, preview, promote } = await withBoth();
  await staging.ok('PUT', '/api/flows/top', oneStep(set('only a draft')));
  const before = await everything();
  const first = await preview('top');
  expect([first.outcome, outcomes(first)]).toEqual(['ready', { top: 'new', inner: 'new', word: 'new' }]);
  expect(first.notes).toEqual([expect.stringContaining('unpublished edits, which stay behind')]);
  expect(await everything()).toEqual(before);

  await promote('top', { expect: first.digest, note: 'Release 1' });
  expect(await answerOf(production, 'top')).toBe('one a');
  expect((await production.ok('GET', '/api/flows/top/versions')).items).toMatchObject([
    { version: 1, live: true, by: staging.email, note: 'Promoted from Staging, v1: Release 1' },
  ]);
  expect((await production.ok('GET', '/api/flows/top')).changed).toBe(false);
  const entries = (await production.ok('GET', '/api/audit?q=promoted')).items;
  expect(entries.map(({ action, target }) => `${action} ${target}`).sort()).toEqual([
    'flow.promoted inner',
    'flow.promoted top',
    'tool.promoted word',
  ]);
  for (const entry of entries)
    expect(entry).toMatchObject({ by: staging.email, detail: expect.stringContaining(staging.workspace) });

  const promoted = await everything();
  expect((await promote('top')).outcome).toBe('unchanged');
  expect(await everything()).toEqual(promoted);

  await putTool(staging, 'word', 'two');
  await staging.publish(oneStep(set('b')), 'inner');
  const second = await promote('top');
  expect(outcomes(second)).toEqual({ top: 'unchanged', inner: 'changed', word: 'changed' });
  expect(second.flows[1].changes.nodes).toMatchObject([{ change: 'changed', settings: [{ before: 'a', after: 'b' }] }]);
  expect(second.tools).toMatchObject([{ before: python('one'), after: python('two'), version: 2 }]);
  expect(second.flows.map(({ version }) => version)).toEqual([1, 2]);
  expect(await answerOf(production, 'top')).toBe('two b');
});

test('a failure at any write leaves the target as it was', async () => {
  const { production, promote, refusal } = await withBoth();
  const rename = (from, to) =>
    bridle.withDatabase((database) => database.schema.alterTable(from).renameTo(to).execute());
  const before = await everything();
  for (const table of ['schedules', 'audit_log']) {
    await rename(table, 'away');
    expect((await refusal('top').finally(() => rename('away', table))).status).toBe(500);
    expect(await everything()).toEqual(before);
    expect(bridle.errors.splice(0)).not.toEqual([]);
  }
  // Of two at once, one is made.
  await Promise.allSettled([promote('top'), promote('top')]);
  expect((await production.ok('GET', '/api/flows/top')).latestVersion).toBe(1);
  expect((await production.ok('GET', '/api/tools/word')).versions).toHaveLength(1);
});

test('what was previewed is refused once either side has moved', async () => {
  const { staging, production, preview, promote, refusal } = await withBoth();
  await promote('top');
  await putTool(staging, 'word', 'two');
  await staging.publish(oneStep(set('b')), 'inner');
  for (const move of [
    () => putTool(staging, 'word', 'three'),
    () => staging.publish(oneStep(set('c')), 'inner'),
    () => production.ok('PUT', '/api/flows/inner', oneStep(set('edit'))),
    () => production.ok('POST', '/api/flows/inner/publish'),
    () => putTool(production, 'word', 'fix'),
    () => production.publish(oneStep(tool('word', {})), 'follower'),
  ]) {
    const { digest } = await preview('top');
    await move();
    expect(await refusal('top', { expect: digest, overwrite: true })).toMatchObject({
      status: 409,
      code: 'preview_outdated',
    });
  }
  expect((await preview('top')).tools[0].reaches).toEqual(['follower']);
});

test('the target’s own work is replaced only when asked', async () => {
  const { staging, production, preview, promote, refusal } = await withBoth();
  const conflicts = async () => (await preview('top')).conflicts.map(({ detail }) => detail);
  await production.ok('PUT', '/api/flows/inner', oneStep(set('theirs')));
  await putTool(production, 'word', 'theirs');
  expect(await conflicts()).toEqual([
    'The flow "inner" has a draft in Production that was never published.',
    expect.stringMatching(/^The tool "word" has version 1 in Production, published by user\d+@example.com/),
  ]);
  expect(await refusal('top')).toMatchObject({ status: 409, code: 'target_changed' });
  await promote('top', { overwrite: true });
  expect([await toolNames(production), await answerOf(production, 'top')]).toEqual([['word'], 'one a']);

  // A draft's edits are no matter while its flow is unchanged.
  await production.ok('PUT', '/api/flows/inner', oneStep(set('fix')));
  await putTool(staging, 'word', 'two');
  await promote('top');
  expect(await draftOf(production, 'inner')).toEqual(oneStep(set('fix')));
  await staging.publish(oneStep(set('b')), 'inner');
  expect((await preview('top')).conflicts).toMatchObject([{ changes: { nodes: [{ settings: [{ after: 'fix' }] }] } }]);
  await production.ok('POST', '/api/flows/inner/publish');
  expect(await conflicts()).toEqual([expect.stringContaining('"inner" has version 2')]);

  // Once the fix has gone back to staging, it is no longer the target's alone.
  await promoter(production, staging).promote('inner', { overwrite: true });
  await staging.publish(oneStep(set('c')), 'inner');
  await promote('top');

  await production.ok('POST', '/api/flows/inner/rollback', { version: 1 });
  await putTool(production, 'word', 'one');
  expect(await conflicts()).toEqual([expect.stringContaining('undone'), expect.stringContaining('undone')]);
  await staging.publish(oneStep(set('d')), 'inner');
  await putTool(staging, 'word', 'three');
  await promote('top');
  // A rollback in the source is promoted like any change.
  await staging.ok('POST', '/api/flows/inner/rollback', { version: 1 });
  await promote('top');
  expect(await answerOf(production, 'top')).toBe('three a');
});

test('renames, layout and other numbers for pinned versions change nothing, and make no second copy', async () => {
  const { staging, production, promote } = await stages(bridle);
  for (const value of ['x', 'y', 'pinned', 'latest']) await putTool(staging, 'word', value);
  const flow = (name) =>
    flowOf(
      { a: tool(name, {}, { version: 3 }), b: tool(name, {}), reply: respond('{{ a }} {{ b }}') },
      'start>a a>b b>reply',
    );
  await staging.publish(flow('word'), 'top');
  expect((await promote('top')).tools).toMatchObject([
    { sourceVersion: 3, version: 1 },
    { sourceVersion: 4, version: 2 },
  ]);

  await staging.ok('POST', '/api/tools/word/rename', { to: 'term' });
  await production.ok('POST', '/api/tools/word/rename', { to: 'phrase' });
  await production.publish({ ...(await draftOf(production, 'top')), name: 'Ours' }, 'top');
  const { nodes, ...rest } = flow('term');
  await staging.publish(
    { ...rest, nodes: nodes.toReversed().map((node) => ({ ...node, position: { x: 1, y: 2 } })) },
    'top',
  );
  expect((await promote('top')).outcome).toBe('unchanged');

  // The name that its copy has in the target is taken by another tool in the source.
  await putTool(staging, 'term', 'newer');
  await putTool(staging, 'phrase', 'other');
  await staging.publish(oneStep(tool('phrase', {})), 'second');
  await promote(['top', 'second']);
  expect((await promote(['second', 'top'])).outcome).toBe('unchanged');
  expect(await toolNames(production)).toEqual(['phrase', 'phrase_2']);
  expect([await answerOf(production, 'top'), await answerOf(production, 'second')]).toEqual(['pinned newer', 'other']);

  // An older version does not become the latest for those that follow the tool.
  await staging.publish(oneStep(tool('term', {}, { version: 1 })), 'old');
  expect((await promote('old')).tools[0].reaches).toEqual([]);
  expect([await answerOf(production, 'old'), await answerOf(production, 'top')]).toEqual(['x', 'pinned newer']);
  expect([(await promote(['top', 'old'])).outcome, (await draftOf(production, 'top')).name]).toEqual([
    'unchanged',
    'Ours',
  ]);
});

test('a workspace that was filled by an import is found up to date', async () => {
  const { staging, production, promote } = await withBoth();
  await production.ok('PUT', '/api/flow-imports/top', await staging.ok('GET', '/api/flows/top/export'));
  for (const slug of ['inner', 'top']) await production.ok('POST', `/api/flows/${slug}/publish`);
  expect((await promote('top')).outcome).toBe('unchanged');
  await staging.ok('POST', '/api/tools/word/rename', { to: 'term' });
  await putTool(staging, 'term', 'two');
  await promote('top');
  expect([await toolNames(production), await answerOf(production, 'top')]).toEqual([['word'], 'two a']);
});

test('an API tool arrives reviewed, once the target has its own variable and secret, which stay', async () => {
  const { staging, production, preview, promote, refusal } = await stages(bridle);
  const [test, real] = [await startApi(), await startApi()];
  await staging.ok('PUT', '/api/variables/SHOP', { value: test.url });
  await reviewTool(staging, 'menu', { curl: `curl ${test.url}/menu -H 'Authorization: Bearer ${TOKEN}'` });
  const host = (await staging.ok('GET', '/api/tools/menu/draft')).parameters.find((each) => each.in === 'host');
  await staging.ok('PATCH', '/api/tools/menu', { parameters: [{ id: host.id, example: '{{ vars.SHOP }}' }] });
  await staging.ok('POST', '/api/tools/menu/review');
  await staging.ok('POST', '/api/tools/menu/publish');
  await staging.publish(oneStep(tool('menu', {})), 'top');

  const lacks = async () => (await preview('top')).lacks.map(({ detail }) => detail);
  expect(await lacks()).toEqual(['the variable SHOP', 'the secret MENU_AUTHORIZATION']);
  expect((await refusal('top')).promotion.blockers).toMatchObject([{ code: 'target_lacks' }]);
  await production.ok('PUT', '/api/variables/SHOP', { value: real.url });
  expect(await lacks()).toEqual([`the secret MENU_AUTHORIZATION, for ${real.url}`]);
  await production.ok('PUT', '/api/secrets/MENU_AUTHORIZATION', { value: 'the-real-token', origins: [test.url] });
  expect(await lacks()).toEqual([`${real.url} among the origins of the secret MENU_AUTHORIZATION`]);
  await production.ok('PUT', '/api/secrets/MENU_AUTHORIZATION', { value: 'the-real-token', origins: [real.url] });
  await promote('top');
  await production.call('top');
  expect([test.requests.length, real.requests[0].headers.authorization]).toEqual([0, 'Bearer the-real-token']);
  expect(await production.ok('GET', '/api/tools/menu/draft')).toMatchObject({ reviewed: true, changed: false });
  expect((await promote('top')).outcome).toBe('unchanged');

  await production.ok('PATCH', '/api/tools/menu', { description: 'Ours.' });
  await staging.ok('PATCH', '/api/tools/menu', { description: 'Lists the dishes.' });
  await staging.ok('POST', '/api/tools/menu/review');
  await staging.ok('POST', '/api/tools/menu/publish');
  await staging.publish(oneStep(tool('menu', {}, { version: 2 })), 'top');
  expect((await refusal('top')).detail).toMatch(/"menu" has a draft in Production with unpublished edits.*Ours/);
  expect(outcomes(await promote('top', { overwrite: true }))).toEqual({ top: 'changed', menu: 'changed' });
});

test('it names the providers, servers, approvers, alerted flows and origins that the target lacks', async () => {
  const { staging, production, preview, promote } = await stages(bridle);
  const mcp = await startMcpServer({ ping: { run: () => text('pong') } });
  onTestFinished(mcp.close);
  await staging.ok('PUT', '/api/mcp-servers/crm', { url: mcp.url });
  await reviewTool(staging, 'ping', { server: 'crm', tool: 'ping' });
  await staging.ok('POST', '/api/tools/ping/publish');
  const approver = await bridle.member(staging, staging.workspace, 'approver');
  await staging.publish(oneStep(tool('ping', {})), 'remote');
  await staging.ok('PUT', '/api/flows/remote/approvers', { approvers: [approver.email] });
  const nodes = {
    start: { kind: 'start', config: { alerts: { flow: 'remote' } } },
    ask: agent({ model: 'local/small' }),
    fetch: tool('http_request', {
      url: 'https://a.example/{{ customer.plan }}',
      headers: { key: '{{ secrets.KEY }}' },
    }),
  };
  await staging.publish(flowOf(nodes, 'start>ask ask>fetch'), 'top');
  await production.ok('PUT', '/api/secrets/KEY', { value: TOKEN, origins: ['https://b.example'] });
  const lacks = async (slug) => (await preview(slug)).lacks.map(({ kind, name, blocks }) => [kind, name, blocks]);
  expect(await lacks('top')).toEqual([
    ['origin', 'KEY', true],
    ['provider', 'local', true],
    ['flow', 'remote', true],
    ['customer-field', 'plan', false],
  ]);
  expect(await lacks('remote')).toEqual([
    ['approver', approver.email, false],
    ['mcp-server', mcp.url, false],
  ]);
  await promote('remote');
  expect((await production.ok('GET', '/api/mcp-servers')).items).toMatchObject([{ url: mcp.url }]);
  expect((await production.ok('GET', '/api/flows/remote/approvers')).approvers).toEqual([]);
});

test('no typed credential is copied or shown, and the target keeps its own', async () => {
  const { staging, production, preview, promote, refusal } = await stages(bridle);
  const api = await startApi();
  const typed = (token, word) =>
    flowOf(
      {
        fetch: tool('http_request', { url: api.url, headers: { Authorization: `Bearer ${token}` } }),
        reply: respond(word),
      },
      'start>fetch fetch>reply',
    );
  await staging.publish(typed(TOKEN, 'a'), 'top');
  expect((await preview('top')).lacks).toMatchObject([{ kind: 'secret', name: 'FETCH_AUTHORIZATION' }]);
  await production.publish(typed('Hd9JmZq8vN2xLw5Tb7Rk1Yc4', 'a'), 'top');
  await staging.publish(typed(TOKEN, 'b'), 'top');
  expect(JSON.stringify(await promote('top'))).not.toMatch(/Zq8vN2/);
  expect([await answerOf(production, 'top'), api.requests[0].headers.authorization]).toEqual([
    'b',
    'Bearer Hd9JmZq8vN2xLw5Tb7Rk1Yc4',
  ]);

  await putTool(staging, 'word', `sk_live_${TOKEN}`);
  await staging.publish(oneStep(tool('word', {})), 'keyed');
  const refused = await refusal('keyed', { acceptFindings: 'Fine' });
  expect(refused).toMatchObject({ code: 'holds_credential', detail: expect.stringContaining('Nothing was promoted') });
  expect(JSON.stringify([refused, await preview('keyed')])).not.toContain(TOKEN);
  await promote('keyed', { allowCredentials: true });
});

test('the target keeps its switches and its URL, through renames too', async () => {
  const { staging, production, preview, promote } = await stages(bridle);
  const triggered = (word, hook, schedule) =>
    flowOf(
      {
        start: {
          kind: 'start',
          config: {
            triggers: [
              { kind: 'webhook', wait: true, ...hook },
              { kind: 'schedule', cron: '@yearly', timezone: 'UTC', ...schedule },
            ],
          },
        },
        reply: respond(word),
      },
      'start>reply',
    );
  const switches = async () =>
    (await draftOf(production, 'top')).nodes[0].config.triggers.map(({ enabled }) => enabled);
  await staging.publish(triggered('a', { id: 'in', enabled: true }, { id: 'night', enabled: true }), 'top');
  expect((await promote('top')).notes).toHaveLength(2);
  expect(await switches()).toEqual([false, false]);

  await production.publish(triggered('a', { id: 'in', enabled: true }, { id: 'night', enabled: true }), 'top');
  const { url } = await production.ok('POST', '/api/flows/top/webhooks/in/url');
  expect((await promote('top')).outcome).toBe('unchanged');
  for (const id of ['second', 'third']) {
    await staging.publish(
      triggered(id, { id, firstId: 'in', enabled: false }, { id: `${id}-night`, enabled: false }),
      'top',
    );
    await promote('top');
    expect([await switches(), await (await fetch(url, { method: 'POST' })).json()]).toEqual([[true, true], id]);
  }
  await staging.publish(oneStep(set(1)), 'top');
  expect((await preview('top')).flows[0].closes).toHaveLength(2);
});

test('accepted findings carry over, also to a renamed tool, and one that is new there must be accepted', async () => {
  const { staging, production, preview, promote, refusal } = await stages(bridle);
  const online = {
    kind: 'python',
    source: 'import urllib.request\ndef run(url: str):\n    return urllib.request.urlopen(url).read().decode()\n',
  };
  const open = (name, path) => oneStep(tool(name, { url: `{{ input.url }}${path}` }));
  await staging.ok('PUT', '/api/tools/load', online);
  for (const [name, path] of [
    ['load', '/a'],
    ['read', '/b'],
  ]) {
    if (name !== 'load') await staging.ok('POST', '/api/tools/load/rename', { to: name });
    await staging.publish(open(name, path), 'top');
    const { findings } = await promote('top');
    const reason = `It is what the test is about (${staging.email}, in Staging)`;
    expect(findings.length).toBeGreaterThan(0);
    expect((await production.ok('GET', '/api/flows/top/acceptances')).items).toEqual(
      expect.arrayContaining(findings.map(({ fingerprint }) => expect.objectContaining({ fingerprint, reason }))),
    );
    await production.ok('POST', '/api/flows/top/publish');
  }

  await staging.publish(oneStep(set('https://a.example/')), 'inner');
  await promote('inner');
  await production.publish(
    flowOf({ step: callTo('inner', '{{ input }}'), fetch: get('{{ step | raw }}') }, 'start>step step>fetch'),
    'outer',
  );
  await staging.publish(oneStep(set('{{ input.url }}')), 'inner');
  expect((await preview('inner')).findings).toMatchObject([{ flow: 'outer', acceptedFor: null }]);
  expect((await refusal('inner')).code).toBe('findings');
  expect((await refusal('inner', { acceptFindings: 'Ours', fingerprints: ['another'] })).code).toBe('findings');
  await promote('inner', { acceptFindings: 'Ours' });
  expect((await production.ok('GET', '/api/flows/outer/acceptances')).items).toMatchObject([{ reason: 'Ours' }]);
});

test('the target’s other flows and its test cases hold a promotion back', async () => {
  const { staging, production, preview, promote, refusal } = await stages(bridle);
  const taking = (name) => ({ kind: 'python', source: `def run(${name}: str):\n    return ${name}\n` });
  async function build(name) {
    await staging.ok('PUT', '/api/tools/echo', taking(name));
    for (const slug of ['one', 'two']) await staging.publish(oneStep(tool('echo', { [name]: name })), slug);
  }
  await build('a');
  await promote(['one', 'two']);
  await build('b');
  expect((await preview('one')).callers).toMatchObject([{ slug: 'two', inSource: true }]);
  expect((await refusal('one', { overwrite: true, skipCallers: true })).code).toBe('tool_in_use');
  await promote(['one', 'two']);
  expect(await answerOf(production, 'two')).toBe('b');

  await staging.publish(oneStep(set({ old: 1 })), 'inner');
  await staging.publish(oneStep(callTo('inner')), 'top');
  await promote('top');
  await production.publish(
    flowOf({ step: callTo('inner'), reply: respond('{{ step.old }}') }, 'start>step step>reply'),
    'reader',
  );
  await production.ok('POST', '/api/flows/top/tests', { run: (await production.call('top')).run, name: 'As before' });
  await staging.publish(oneStep(set({ renamed: 1 })), 'inner');
  expect((await preview('top')).flows[1].reaches).toEqual(['reader']);
  expect((await refusal('top')).code).toBe('stale_callers');
  expect((await refusal('top', { skipCallers: true })).code).toBe('tests_failed');
  await promote('top', { skipCallers: true, skipTests: true });

  // A test case follows a node that the source has renamed.
  const api = await startApi();
  const fetching = (id) =>
    flowOf({ [id]: get(api.url), reply: respond(`{{ ${id}.body }}`) }, `start>${id} ${id}>reply`);
  await staging.publish(fetching('first'), 'named');
  await promote('named');
  await production.ok('POST', '/api/flows/named/tests', { run: (await production.call('named')).run, name: 'Fetches' });
  await staging.publish(fetching('second'), 'named');
  await promote('named');
  await production.ok('POST', '/api/flows/named/publish');
});

test('it takes a person who may read the source and publish in the target, and a key proves one side', async () => {
  const { staging, production, refusal } = await withBoth();
  const inStaging = await bridle.member(staging, staging.workspace, 'approver');
  const { email } = inStaging;
  const become = (owner, role) => owner.ok('PUT', `/api/workspaces/${owner.workspace}/members/${email}`, { role });
  await become(production, 'editor');
  const inProduction = await bridle.inWorkspace(inStaging, production.workspace);
  const theirs = promoter(inStaging, inProduction);
  const signedIn = await bridle.withKey().request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
  const session = { ...cookiesOf(signedIn), 'bridle-workspace': production.workspace };
  const bySession = (from) => bridle.withKey().request('POST', '/api/promotions', { from, flows: ['top'] }, session);
  expect([(await theirs.refusal('top')).status, (await bySession(staging.workspace)).status]).toEqual([403, 403]);
  expect((await bySession((await bridle.account()).workspace)).status).toBe(404);

  await become(staging, 'viewer');
  const limited = await staging.ok('POST', '/api/keys', { name: 'Runs', flows: ['top'] });
  const byOneKey = await production.request('POST', '/api/promotions', { from: staging.workspace, flows: ['top'] });
  expect([byOneKey.status, byOneKey.body.detail]).toEqual([422, expect.stringContaining('Bridle-Source-Key')]);
  for (const [key, status] of [
    [inStaging.key, 403],
    [limited.key, 403],
    ['unknown', 401],
    [production.key, 422],
  ])
    expect((await promoter({ key }, production).refusal('top')).status).toBe(status);
  expect((await refusal('top', { from: inStaging.email })).status).toBe(404);
  expect((await refusal('to\0p')).status).toBeLessThan(500);
  await staging.ok('PUT', '/api/flows/unpublished', oneStep(set(1)));
  expect([(await refusal('unpublished')).code, (await refusal('none')).code]).toEqual(['not_published', 'not_found']);

  const restrict = (onlyOwnersPublish) =>
    production.ok('PATCH', `/api/workspaces/${production.workspace}`, { onlyOwnersPublish });
  await restrict(true);
  expect((await theirs.preview('top')).blockers).toMatchObject([{ code: 'forbidden' }]);
  expect((await theirs.refusal('top')).detail).toContain('only owners');
  expect((await production.ok('GET', '/api/flows')).items).toEqual([]);
  await restrict(false);
  expect((await bySession(staging.workspace)).body.outcome).toBe('promoted');
  expect((await production.ok('GET', '/api/flows/top/versions')).items[0].by).toBe(email);

  await production.ok('PUT', '/api/flows/top/approvers', { approvers: [email] });
  await putTool(staging, 'word', 'two');
  expect((await theirs.preview('top')).blockers).toMatchObject([{ code: 'forbidden' }]);
  expect((await theirs.refusal('top')).detail).toContain('names its approvers');
});

test('after any history on both sides, the target answers as the source, and promoting again does nothing', {
  timeout: 120_000,
}, async () => {
  const step = fc.record({
    side: fc.constantFrom('staging', 'staging', 'production'),
    act: fc.constantFrom('tool', 'flow', 'pin', 'rename', 'rollback', 'promote'),
    value: fc.integer({ min: 1, max: 3 }),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
    const made = await withBoth();
    const { staging, production, promote } = made;
    await promote('top');
    for (const [index, { side, act, value }] of steps.entries()) {
      const user = made[side];
      const [name] = await toolNames(user);
      const { versions } = await user.ok('GET', `/api/tools/${name}`);
      if (act === 'tool') await putTool(user, name, `v${value}`);
      if (act === 'flow') await user.publish(oneStep(set(value)), 'inner');
      if (act === 'pin')
        await user.publish(oneStep(tool(name, {}, { version: Math.min(value, versions.length) })), 'inner');
      if (act === 'rename') await user.ok('POST', `/api/tools/${name}/rename`, { to: `name${index}` });
      if (act === 'rollback') await user.ok('POST', '/api/flows/inner/rollback', { version: 1 });
      if (act === 'promote') await promote(value === 1 ? 'inner' : 'top', { overwrite: true });
    }
    const isUntouched = steps.every(({ side, act }) => side === 'staging' || act === 'rename' || act === 'promote');
    await promote('top', { overwrite: !isUntouched });
    expect(await answerOf(production, 'top')).toEqual(await answerOf(staging, 'top'));
    expect([(await promote('top')).outcome, (await toolNames(production)).length]).toEqual(['unchanged', 1]);
  });
  await fc.assert(property, { numRuns: 8, seed: 35 });
});

test('a built-in is not exchanged for the target’s own tool of its name', async () => {
  const { staging, production, refusal } = await stages(bridle);
  await putTool(production, 'write_file', 'own');
  await staging.publish(oneStep(tool('write_file', { name: 'a.txt', text: 'a' })), 'top');
  expect((await refusal('top')).detail).toContain('Rename that tool first');
});
