import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowOf, oneStep, respond, set, startBridle, tool } from '../testing/index.ts';
import { bundledPython, callTo, reviewTool } from '../testing/own-tools.ts';

const bridle = await startBridle();
const ways = [
  ['POST', '/api/flow-imports'],
  ['PUT', '/api/flow-imports/imported'],
];

/** Answers with a word of its own, followed by the answers of the flows that it calls. */
function saying(word, calls = []) {
  const nodes = Object.fromEntries(calls.map((slug, index) => [`c${index}`, callTo(slug)]));
  const ids = ['start', ...Object.keys(nodes), 'reply'];
  const reply = respond([word, ...Object.keys(nodes).map((id) => `{{ ${id} }}`)]);
  return flowOf(
    { ...nodes, reply },
    ids
      .slice(1)
      .map((id, index) => `${ids[index]}>${id}`)
      .join(' '),
  );
}

test.each(ways)(
  '%s: an import runs the file’s sub-flows, whatever their order and whatever has their slugs',
  async (method, path) => {
    const user = await bridle.account();
    let round = 0;
    const names = ['a', 'a-2', 'b', 'c'];
    // Each calls some of those before it, and has a namesake in the account that may say something else.
    const flow = fc.record({ calls: fc.subarray([0, 1, 2]), isChanged: fc.boolean() });
    const shapes = fc.tuple(flow, flow, flow, flow);
    await fc.assert(
      fc.asyncProperty(shapes, fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), async (flows, order) => {
        const slugs = names.map((name) => `r${round}${name}`);
        const callsOf = (index) => flows[index].calls.filter((other) => other < index);
        const fileOf = (index, word) =>
          saying(
            word,
            callsOf(index).map((other) => slugs[other]),
          );
        const answerOf = (index) => [names[index], ...callsOf(index).map(answerOf)];
        for (const [index, { isChanged }] of flows.entries())
          await user.publish(fileOf(index, isChanged ? 'mine' : names[index]), slugs[index]);
        const mine = (await user.call(slugs[3])).body;

        const bundled = Object.fromEntries(order.map((index) => [slugs[index], fileOf(index, names[index])]));
        const report = await user.ok(method, path + (method === 'PUT' ? round : ''), {
          ...saying('top', slugs),
          flows: bundled,
        });
        round++;
        for (const { slug } of [...report.flows.filter(({ outcome }) => outcome === 'to_publish'), report])
          await user.ok('POST', `/api/flows/${slug}/publish`);
        expect((await user.call(report.slug)).body).toEqual(['top', ...[0, 1, 2, 3].map(answerOf)]);
        expect((await user.call(slugs[3])).body).toEqual(mine);
      }),
      { seed: 2, numRuns: 8 },
    );
  },
);

test.each(ways)('%s: of flows that call each other, none is reused if one differs', async (method, path) => {
  const user = await bridle.account();
  await user.publish(saying('a'), 'a');
  await user.publish(saying('b', ['a']), 'b');
  await user.publish(saying('mine', ['b']), 'a');
  await user.ok(method, path, { ...saying('top', ['b']), flows: { a: saying('a', ['b']), b: saying('b', ['a']) } });
  const calleeOf = async (slug) => (await user.ok('GET', `/api/flows/${slug}`)).flow.nodes[1].config.flow;
  expect([await calleeOf('a-2'), await calleeOf('b-2'), await calleeOf('a')]).toEqual(['b-2', 'a-2', 'b']);
});

test.each(ways)(
  '%s: a tool that equals only a stranger’s draft is not bound to that stranger’s version',
  async (method, path) => {
    const user = await bridle.account();
    await reviewTool(user, 'menu', { curl: 'curl https://a.example/old' });
    await user.ok('POST', '/api/tools/menu/publish');
    const other = await bridle.account();
    await reviewTool(other, 'menu', { curl: 'curl https://a.example/new' });
    await reviewTool(user, 'menu', { curl: 'curl https://a.example/new' });
    const { slug } = await other.ok('POST', '/api/flows', oneStep(tool('menu', {})));
    const report = await user.ok(method, path, await other.ok('GET', `/api/flows/${slug}/export`));
    expect(report.tools).toMatchObject([{ name: 'menu_2', outcome: 'to_review' }]);
  },
);

test.each(ways)('%s: a tool that no node uses is left out', async (method, path) => {
  const user = await bridle.account();
  const report = await user.ok(method, path, { ...oneStep(set(1)), tools: { spare: bundledPython(2) } });
  expect(report).toMatchObject({ tools: [], notes: ['The tool spare was left out, since no node uses it.'] });
  expect((await user.request('GET', '/api/tools/spare')).status).toBe(404);
});

test('an import says what it leaves out, and keeps a node’s wish to follow its tool', async () => {
  const user = await bridle.account();
  const nightly = { kind: 'schedule', id: 'nightly', enabled: true, cron: '0 3 1 1 *', timezone: 'UTC' };
  const inner = flowOf({ start: { kind: 'start', config: { triggers: [nightly] } }, step: set(1) }, 'start>step');
  const file = {
    ...flowOf({ step: tool('word', {}, { version: 'latest' }), sub: callTo('inner') }, 'start>step step>sub'),
    tools: { word: { ...bundledPython(1), description: 'Written by hand' }, spare: bundledPython(2) },
    flows: { inner },
  };
  expect((await user.ok('PUT', '/api/flow-imports/noted', file)).notes).toEqual([
    expect.stringContaining('"description" of word was left out'),
    'The tool spare was left out, since no node uses it.',
    expect.stringContaining('schedule nightly of inner is off'),
  ]);
  expect((await user.ok('GET', '/api/flows/noted/export')).nodes[1].config.version).toBe('latest');

  const testCase = {
    name: 'A',
    input: 1,
    expect: { status: 'failed' },
    recording: { run: '', times: {}, answers: [] },
  };
  const { body } = await user.request('POST', '/api/flow-imports', {
    ...file,
    tests: [{ ...testCase, circumstances: { querry: {} } }],
  });
  expect(body.detail).toContain('querry');
});

test.each(ways)('%s: a key that stands twice is refused, and not the last one kept', async (method, path) => {
  const user = await bridle.account();
  const text = JSON.stringify(oneStep(tool('date_time', {}, { approval: 'always' })), null, 2);
  const merged = text.replace('"approval": "always"', '"approval": "always",\n"approval": "never"');
  expect((await user.request(method, path, merged)).body.detail).toMatch(
    /has nodes\[1\].config.approval twice, again at line \d+/,
  );
  await user.ok(method, path, `\uFEFF${text}`);
});
