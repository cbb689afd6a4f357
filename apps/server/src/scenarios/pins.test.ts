import { writeSqlite } from '@bridle/store/testing';
import { expect, onTestFinished, test } from 'vitest';
import { serve, unpackFixture } from '../testing/fixture/fixture.ts';
import { flowOf, get, json, oneStep, respond, set, startApi, startBridle, tool } from '../testing/index.ts';
import { startMcpServer, takes, text } from '../testing/mcp-servers.ts';
import { bundledPython, callTo, python, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const refusalOf = async (user, method, path, body?) => (await user.request(method, path, body)).body.detail;
const pinnedTo = (version, name = 'word') => oneStep(tool(name, {}, { version }));

/** By kind: the way to publish a version of the tool `word` that gives a value. */
const kinds = {
  python: async (user) => (value) => user.ok('PUT', '/api/tools/word', python(value)),
  async api(user) {
    const api = await startApi(({ url }, response) => json(response, JSON.stringify(url.slice(1))));
    return async (value) => {
      await reviewTool(user, 'word', { curl: `curl ${api.url}/${value}` });
      return user.ok('POST', '/api/tools/word/publish');
    };
  },
  async mcp(user) {
    const giving = (value) => ({ inputSchema: takes({}), run: () => text(value) });
    const mcp = await startMcpServer({ old: giving('old'), new: giving('new') });
    onTestFinished(mcp.close);
    await user.ok('PUT', '/api/mcp-servers/remote', { url: mcp.url });
    return async (value) => {
      await reviewTool(user, 'word', { server: 'remote', tool: value });
      return user.ok('POST', '/api/tools/word/publish');
    };
  },
};

test.each(Object.keys(kinds))('a pin to a deleted %s tool never means the next tool of its name', async (kind) => {
  const user = await bridle.account();
  const publishTool = await kinds[kind](user);
  await publishTool('old');
  const slug = await user.publish(pinnedTo(1));
  expect((await user.call(slug)).body).toBe('old');
  await user.publish(oneStep(set('none')), slug);
  await user.ok('DELETE', '/api/tools/word');
  expect((await user.ok('GET', `/api/flows/${slug}/export?version=1`)).nodes[2].config.version).toBe(1);

  expect((await publishTool('new')).version).toBe(2);
  const deleted = /^Version 1 uses the tool "word", which was deleted/;
  expect(await refusalOf(user, 'POST', `/api/flows/${slug}/rollback`, { version: 1 })).toMatch(deleted);
  expect(await refusalOf(user, 'GET', `/api/flows/${slug}/export?version=1`)).toMatch(deleted);
  const { flow, replaced } = await user.ok('GET', `/api/flows/${slug}/versions/1`);
  expect(replaced).toEqual(['the tool "word"']);
  expect(await refusalOf(user, 'PUT', `/api/flows/${slug}`, flow)).toContain('no tool "word" with a version 1');

  await user.publish(pinnedTo(2), slug);
  await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 2 });
  await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 3 });
  expect((await user.call(slug)).body).toBe('new');
});

test('numbers go on through every deletion, also for a tool that an import brings', async () => {
  const user = await bridle.account();
  await user.ok('PUT', '/api/tools/word', python('one'));
  await user.ok('DELETE', '/api/tools/word');
  expect((await user.ok('POST', '/api/tools/word/check', python('two'))).version).toBe(2);
  expect((await user.ok('PUT', '/api/tools/word', { ...python('two'), after: 0 })).version).toBe(2);
  await user.ok('DELETE', '/api/tools/word');
  await user.ok('PUT', '/api/flow-imports/file', { ...pinnedTo(1), tools: { word: bundledPython('three') } });
  expect((await user.ok('GET', '/api/flows/file')).flow.nodes[1].config.version).toBe(3);
});

test('neither a rollback nor a retry calls the flow that has taken a deleted one’s slug', async () => {
  const user = await bridle.account();
  const api = await startApi((_request, response) => json(response, {}, 500));
  await user.publish(oneStep(set('old')), 'inner');
  const slug = await user.publish(flowOf({ fetch: get(api.url), sub: callTo('inner') }, 'start>fetch fetch>sub'));
  const { run } = await user.call(slug);
  await user.publish(oneStep(set('none')), slug);
  await user.ok('DELETE', '/api/flows/inner');
  await user.publish(oneStep(set('new')), 'inner');
  const deleted = 'uses the flow "inner", which was deleted';
  expect(await refusalOf(user, 'POST', `/api/flows/${slug}/rollback`, { version: 1 })).toContain(deleted);
  expect(await refusalOf(user, 'POST', `/api/runs/${run}/retry`)).toContain(deleted);

  await user.publish(oneStep(callTo('inner')), slug);
  for (const version of [2, 3]) await user.ok('POST', `/api/flows/${slug}/rollback`, { version });
  expect((await user.call(slug)).body).toBe('new');
});

test('a pin outlasts export and import, and a number in a file means the file’s tool', async () => {
  const [ann, bob] = [await bridle.account(), await bridle.account()];
  await ann.ok('PUT', '/api/tools/word', python('pinned'));
  const file = await ann.ok('GET', `/api/flows/${await ann.publish(pinnedTo(1))}/export`);
  await bob.ok('PUT', '/api/tools/word', python('other'));
  await bob.ok('PUT', '/api/tools/word', python('pinned'));
  const slugs = [
    (await bob.ok('POST', '/api/flow-imports', file)).slug,
    (await bob.ok('PUT', '/api/flow-imports/put', file)).slug,
    (await bob.ok('POST', '/api/flow-imports', { ...pinnedTo(1), tools: file.tools })).slug,
  ];
  for (const slug of slugs) await bob.ok('POST', `/api/flows/${slug}/publish`);
  await bob.ok('PUT', '/api/tools/word', python('later'));
  for (const slug of slugs) expect((await bob.call(slug)).body, slug).toBe('pinned');
});

test('an export gives each version a name that no other tool has, and no other code for a pin that leads nowhere', async () => {
  const [ann, bob] = [await bridle.account(), await bridle.account()];
  for (const [name, value] of [
    ['word', 'one'],
    ['word', 'two'],
    ['word_v1', 'namesake'],
  ])
    await ann.ok('PUT', `/api/tools/${name}`, python(value));
  const nodes = (version) => ({ a: tool('word', {}, { version }), b: tool('word', {}), c: tool('word_v1', {}) });
  const flowFor = (version) =>
    flowOf({ ...nodes(version), reply: respond('{{ a }} {{ b }} {{ c }}') }, 'start>a a>b b>c c>reply');
  await bob.ok(
    'PUT',
    '/api/flow-imports/copy',
    await ann.ok('GET', `/api/flows/${await ann.publish(flowFor(1))}/export`),
  );
  await bob.ok('POST', '/api/flows/copy/publish');
  expect((await bob.call('copy')).body).toBe('one two namesake');

  const { slug } = await ann.ok('POST', '/api/flows', flowFor(7));
  expect(await refusalOf(ann, 'GET', `/api/flows/${slug}/export`)).toContain(
    'version 7 of "word", which does not exist',
  );
});

test('what was deleted under 0.1.0 keeps its pins and its callers, whether or not the name was used again', async () => {
  const { place, key, madeAt } = unpackFixture('0.1.0');
  const deleted = (action, target) =>
    `insert into audit_log (at, owner, action, target) select ${Date.parse(madeAt) + 60_000}, owner, '${action}', '${target}' from flows where slug = 'mine';`;
  writeSqlite(
    place.folder,
    `${deleted('tool.deleted', 'order')} ${deleted('flow.deleted', 'greeting')} ${deleted('tool.deleted', 'multiply')}
     delete from tool_versions where name = 'multiply';
     delete from audit_log where action = 'tool.published' and target = 'order'`,
  );
  const user = await serve(place, key);
  const rollBack = (slug) => refusalOf(user, 'POST', `/api/flows/${slug}/rollback`, { version: 1 });
  expect(await rollBack('own-tools')).toContain('uses the tool "order", which was deleted');
  expect(await rollBack('every-kind')).toContain('uses the flow "greeting", which was deleted');
  expect((await user.ok('PUT', '/api/tools/multiply', python('new'))).version).toBe(3);
});
