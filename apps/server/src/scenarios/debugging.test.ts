import { flowBundle } from '@bridle/flow';
import { expect, test } from 'vitest';
import { testBundles } from '../commands/test-file.ts';
import { agent, flowOf, get, oneStep, post, respond, set, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const ended = async (started, status) => user.until((await started).id, status);
const paths = (api) => api.requests.map(({ url }) => url);

test('a draft runs up to a node, or one node on an earlier run’s values; a pin stands in, and is never published', async () => {
  const api = await startApi(({ url }, response) => json(response, JSON.stringify(url)));
  const chain = (pinned?) =>
    flowOf(
      {
        a: { ...get(`${api.url}/a`), pinned },
        b: get(`${api.url}/b{{ a.body | path }}`),
        c: post(`${api.url}/c`),
        side: post(`${api.url}/side`),
      },
      'start>a a>b b>c start>side',
    );
  const tested = (body) => ended(user.ok('POST', '/api/flows/chain/test', body), 'succeeded');
  await user.ok('PUT', '/api/flows/chain', chain());
  const first = await tested({ upTo: 'b' });
  expect((await tested({ upTo: 'b', reuse: first.id })).creditsByNode).toEqual({ b: 1 });
  await user.ok('PUT', '/api/flows/chain', chain({ body: '/pinned' }));
  await tested({ upTo: 'b', reuse: first.id });
  expect(paths(api)).toEqual(['/a', '/b/a', '/b/a', '/b/pinned']);

  await user.ok('POST', '/api/flows/chain/publish');
  expect((await user.call('chain')).headers.get('bridle-credits')).toBe('4');
  expect(
    JSON.stringify([
      await user.ok('GET', '/api/flows/chain/versions/1'),
      await user.ok('GET', '/api/flows/chain/export'),
    ]),
  ).not.toContain('pinned');
  expect((await user.ok('GET', '/api/flows/chain')).changed).toBe(false);
});

test('a retry pays only for the rest: finished steps, passes, model steps and calls are taken over', async () => {
  let isDown = true;
  const api = await startApi(({ url }, response) => json(response, 1, isDown && url === '/2' ? 503 : 200));
  const model = await connectModel(user, ({ results }) =>
    results.length === 0
      ? { calls: [{ name: 'look' }] }
      : model.requests.length === 2
        ? { status: 400 }
        : { text: 'Done' },
  );
  const nodes = {
    pay: post(`${api.url}/pay`),
    loop: { kind: 'each', config: { items: [1, 2, 3], result: '{{ item.body }}' } },
    item: { ...get(`${api.url}/{{ loop.item }}`), parent: 'loop' },
    helper: agent({ model: 'fake/any' }),
    look: get(`${api.url}/look`),
    reply: respond(['{{ loop }}', '{{ helper.text }}']),
  };
  const { run } = await user.run(flowOf(nodes, 'start>pay pay>loop loop>helper helper:tools>look helper>reply'));
  isDown = false;
  const second = await ended(user.ok('POST', `/api/runs/${run}/retry`), 'failed');
  const third = await ended(user.ok('POST', `/api/runs/${second.id}/retry`), 'succeeded');
  expect([second.basedOn, second.creditsByNode, third.credits, third.output]).toEqual([
    run,
    { item: 2, look: 1 },
    0,
    [[1, 1, 1], 'Done'],
  ]);
  expect([paths(api), model.requests.length]).toEqual([['/pay', '/1', '/2', '/2', '/3', '/look'], 3]);
  expect((await user.request('POST', `/api/runs/${third.id}/retry`)).status).toBe(409);
  expect(await user.request('POST', `/api/runs/${run}/retry`)).toMatchObject({ status: 409, body: { run: second.id } });
});

test('a retry asks before repeating a write whose outcome is unknown', async () => {
  const api = await startApi((_request, response) => response.destroy());
  const { run } = await user.run(oneStep(post(api.url)));
  await user.ok('POST', `/api/runs/${run}/cancel`);
  const { id } = await ended(user.ok('POST', `/api/runs/${run}/retry`), 'waiting');
  expect([await user.approvals(id), api.requests.length]).toMatchObject([[{ kind: 'unknown_outcome' }], 1]);
});

async function recordedSupport() {
  const api = await startApi(({ url }, response) => json(response, { seen: url }));
  const calls = [{ name: 'order', arguments: { params: { id: 7 } } }, { name: 'refund' }];
  const model = await connectModel(user, ({ results }) =>
    results.length ? { text: `Answer ${model.requests.length}` } : { calls },
  );
  await user.ok('PUT', '/api/secrets/SHOP', { value: 'shop-token-0123456789', origins: [api.url] });
  const support = ({ instructions = 'Help', path = 'orders', label = 'answer' } = {}) =>
    flowOf(
      {
        helper: agent({ model: 'fake/any', instructions, prompt: '{{ input.message }} at {{ "now" | date: "%s%L" }}' }),
        order: tool(
          'http_request',
          { url: `${api.url}/${path}`, headers: { key: '{{ secrets.SHOP }}' } },
          { fill: { 'params.id': { type: 'integer' } } },
        ),
        refund: post(`${api.url}/refund`),
        side: tool('http_request', { url: `${api.url}/side`, headers: { Authorization: 'Bearer typed-in-by-hand' } }),
        clock: tool('date_time', {}),
        reply: respond({ [label]: '{{ helper.text }}', side: '{{ side.body.seen }}', at: '{{ clock.iso }}' }),
      },
      'start>helper helper:tools>order helper:tools>refund start>side side>clock helper>reply clock>reply',
    );
  const slug = await user.publish(support());
  const { run } = await user.call(slug, { message: 'Refund 7' });
  await user.decide((await user.approvals(run))[0], 'approve');
  const original = await user.until(run, 'succeeded');
  api.requests.length = 0;
  return { api, model, slug, original, edit: (changes) => user.ok('PUT', `/api/flows/${slug}`, support(changes)) };
}

test('a replay sends and charges nothing, and uses a recorded answer only for the same request', async () => {
  const { api, model, original, edit } = await recordedSupport();
  const credits = await user.ok('GET', '/api/credits');
  const replay = (status, body = {}) => ended(user.ok('POST', `/api/runs/${original.id}/replay`, body), status);
  const statuses = ({ steps }) => Object.fromEntries(steps.map(({ key, status }) => [key, status]));
  expect(await replay('succeeded')).toMatchObject({
    output: original.output,
    trigger: 'replay',
    basedOn: original.id,
    credits: 0,
  });

  await edit({ path: 'purchases' });
  const otherCall = await replay('failed');
  expect(otherCall.error).toMatchObject({ code: 'diverged', node: 'order' });
  const listed = async (query) => (await user.ok('GET', `/api/runs?flow=${original.flow}&${query}`)).items;
  expect([(await listed(''))[0].id, await listed('status=failed')]).toEqual([otherCall.id, []]);
  expect(statuses(otherCall)).toMatchObject({
    'helper/1': 'succeeded',
    'helper/1/0': 'diverged',
    'helper/1/1': 'succeeded',
    clock: 'succeeded',
  });

  await edit({ instructions: 'Be kind' });
  expect(statuses(await replay('failed'))).toMatchObject({ 'helper/1': 'diverged', side: 'succeeded' });
  expect(model.requests).toHaveLength(2);
  expect((await replay('succeeded', { liveModel: true })).output.answer).toBe('Answer 4');
  expect(model.requests[3].results[0]).toContain('/orders?id=7');
  expect([api.requests, await user.ok('GET', '/api/credits')]).toEqual([[], credits]);
});

test('a test case holds publishing back, and runs from an export with no server, secret or network', async () => {
  const { api, model, slug, original, edit } = await recordedSupport();
  const saved = await user.ok('POST', `/api/flows/${slug}/tests`, { run: original.id, name: 'A refund' });
  expect(saved.expect.calls.map(({ node }) => node)).toEqual(['clock', 'order', 'refund', 'side']);
  const exported = async () => (await user.request('GET', `/api/flows/${slug}/export?tests=true`)).text;
  const testFile = (text) => testBundles((run) => run(flowBundle.parse(JSON.parse(text))));
  expect(await exported()).not.toMatch(/shop-token|typed-in-by-hand/);
  expect(await testFile(await exported())).toMatchObject([{ name: 'A refund', passed: true }]);

  await edit({ label: 'text' });
  const difference = 'output.answer is nothing, not "Answer 2".';
  expect((await user.request('POST', `/api/flows/${slug}/publish`)).body).toMatchObject({
    code: 'tests_failed',
    tests: [{ differences: [difference] }],
  });
  expect(await testFile(await exported())).toMatchObject([{ passed: false, differences: [difference] }]);
  await user.ok('PATCH', `/api/flows/${slug}/tests/${saved.id}`, {
    expect: { status: 'succeeded', calls: saved.expect.calls.slice(1) },
  });
  expect((await user.ok('POST', `/api/flows/${slug}/test-results`)).items[0].differences).toEqual([
    expect.stringMatching(/^clock was also called/),
  ]);
  expect((await user.ok('POST', `/api/flows/${slug}/publish`, { skipTests: true })).version).toBe(2);
  expect([api.requests, model.requests.length]).toEqual([[], 2]);
});

test('an export carries tools and sub-flows and no secret, and its import replaces nothing and says what is needed', async () => {
  const api = await startApi();
  const TOKEN = 'Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm';
  const python = (value) => ({ kind: 'python', source: `def run():\n    return "${value}"\n` });
  await user.ok('PUT', '/api/tools/word', python('theirs'));
  await user.ok('POST', '/api/tools/menu/import', { curl: `curl ${api.url}/menu -H 'Authorization: Bearer ${TOKEN}'` });
  await user.ok('PATCH', '/api/tools/menu', { description: 'The menu.' });
  for (const step of ['review', 'publish']) await user.ok('POST', `/api/tools/menu/${step}`);
  await user.publish(oneStep(tool('word', {})), 'inner');
  const nodes = {
    sub: { kind: 'flow', config: { flow: 'inner' } },
    menu: tool('menu', {}),
    idle: agent({ model: 'big/one' }),
    reply: respond('{{ sub }}'),
  };
  const { text } = await user.request(
    'GET',
    `/api/flows/${await user.publish(flowOf(nodes, 'start>sub sub>menu menu>reply'))}/export`,
  );
  expect(text).not.toContain(TOKEN);

  const other = await bridle.account();
  await other.ok('PUT', '/api/tools/word', python('mine'));
  await other.publish(oneStep(set('mine')), 'inner');
  const report = await other.ok('POST', '/api/flow-imports', text);
  expect(report).toMatchObject({
    tools: [
      { name: 'menu', outcome: 'to_review' },
      { name: 'word_2', was: 'word', outcome: 'added' },
    ],
    flows: [{ slug: 'inner-2', outcome: 'to_publish' }],
    needs: { providers: ['big'], secrets: [{ origins: [api.url] }] },
  });
  await other.ok('PUT', `/api/secrets/${report.needs.secrets[0].name}`, { value: 'my-own-token', origins: [api.url] });
  for (const path of [
    'tools/menu/review',
    'tools/menu/publish',
    'flows/inner-2/publish',
    `flows/${report.slug}/publish`,
  ])
    await other.ok('POST', `/api/${path}`);
  expect([(await other.call(report.slug)).body, (await other.call('inner')).body]).toEqual(['theirs', 'mine']);
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer my-own-token']);
  expect((await user.ok('POST', '/api/flow-imports', text)).tools.map(({ outcome }) => outcome)).toEqual([
    'reused',
    'reused',
  ]);

  const hostile = {
    ...JSON.parse(text),
    tools: { word: { ...JSON.parse(text).tools.word, source: 'import subprocess\ndef run(): pass' } },
  };
  expect((await other.request('POST', '/api/flow-imports', hostile)).body.code).toBe('invalid_source');
});
