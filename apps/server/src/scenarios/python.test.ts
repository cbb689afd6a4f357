import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, oneAgent, oneStep, respond, set, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const python = (source, more = {}) => ({ kind: 'python', source, ...more });
const save = (name, source, more = {}) => user.ok('PUT', `/api/tools/${name}`, python(source, more));
const returning = (value, parameters = '') => `def run(${parameters}):\n    return ${value}\n`;
const fetching = `import urllib.request
def run(url: str, method: str = "GET", token: str = ""):
    request = urllib.request.Request(url, method=method, headers={"X-Token": token})
    body = urllib.request.urlopen(request).read().decode()
    print("got", body)
    return body
`;

test('a tool is a step or an agent’s, at 5 credits, and the model is told what the hints and docstring say', async () => {
  await save(
    'quote',
    `from decimal import Decimal
async def run(price: float, rate: float, rush: bool = False):
    """Quotes a refund.

    Args:
        price: What was paid.
    """
    return {"due": price * rate + rush}
`,
  );
  const step = await user.run(oneStep(tool('quote', { price: '{{ input.price }}', rate: 0.5 })), { price: 64 });
  expect([step.body, step.headers.get('bridle-credits')]).toEqual([{ due: 32 }, '5']);

  const calls = [
    { name: 'refund', arguments: { price: 10 } },
    { name: 'refund', arguments: { price: 10, rate: 9 } },
  ];
  const provider = await connectModel(user, (_request, index) => (index ? { text: 'Done' } : { calls }));
  const { body, run } = await user.run(oneAgent({ model: 'fake/any' }, { refund: tool('quote', { rate: 0.5 }) }));
  expect(provider.requests[0].body.tools[0].function).toMatchObject({
    description: 'Quotes a refund.',
    parameters: {
      required: ['price'],
      properties: { price: { type: 'number', description: 'What was paid.' }, rush: { default: false } },
    },
  });
  expect(provider.requests[0].text).not.toContain('"rate"');
  expect(body.calls).toMatchObject([{ result: { due: 5 } }, { error: { code: 'invalid_arguments' } }]);
  expect((await user.read(run)).creditsByNode).toEqual({ refund: 5 });
});

test('an update reaches published flows from the next run on, but not a pinned node or a run that has begun', async () => {
  await save('greet', returning('"one"'));
  const nodes = {
    latest: tool('greet', {}),
    pinned: tool('greet', {}, { version: 1 }),
    reply: respond('{{ latest }} {{ pinned }}'),
  };
  const slug = await user.publish(flowOf(nodes, 'start>latest latest>pinned pinned>reply'));
  expect((await user.call(slug)).body).toBe('one one');
  const waiting = await user.run(oneStep(tool('greet', {}, { approval: 'always' })));

  expect((await save('greet', returning('"two"'))).version).toBe(2);
  const { body, run } = await user.call(slug);
  expect([body, (await user.step(run, 'latest')).sent.version]).toEqual(['two one', 2]);
  await bridle.restart();
  await user.decide((await user.approvals(waiting.run))[0], 'approve');
  expect((await user.until(waiting.run, 'succeeded')).output).toBe('one');

  expect(
    (await user.request('PUT', '/api/flows/ahead', oneStep(tool('greet', {}, { version: 3 })))).body.detail,
  ).toMatch(/version 3/);
  expect((await user.request('PUT', '/api/tools/greet', python(returning('3'), { after: 1 }))).status).toBe(409);
});

test('a changed signature names the flows that it breaks, whose calls are then refused at no cost', async () => {
  await save('shout', returning('text.upper()', 'text: str'));
  const follows = await user.publish(oneStep(tool('shout', { text: 'a' })));
  const pinned = await user.publish(oneStep(tool('shout', { text: 'a' }, { version: 1 })));
  const renamed = returning('words.upper()', 'words: str');
  const { breaks } = await user.ok('POST', '/api/tools/shout/check', python(renamed));
  expect(breaks.map((broken) => `${broken.slug} ${broken.in}`)).toEqual([`${follows} draft`, `${follows} live`]);
  expect(breaks[0].problems.join()).toMatch(/no parameter "text".*needs "words"/);
  expect((await user.call(follows)).body).toBe('A');

  expect((await save('shout', renamed)).breaks).toEqual(breaks);
  const broken = await user.call(follows);
  expect([broken.body.code, broken.headers.get('bridle-credits'), (await user.call(pinned)).body]).toEqual([
    'invalid_arguments',
    '0',
    'A',
  ]);
});

test('a changed signature names the scripted agents whose calls do not fit it', async () => {
  await save('twice', returning('text * times', 'text: str, times: int'));
  const script = [
    { calls: [{ tool: 'twice', arguments: { text: 'a', times: '{{ input.times }}' } }] },
    { text: 'Done' },
  ];
  const slug = await user.publish(oneAgent({ script }, { twice: tool('twice', {}) }));
  await user.publish(oneAgent({ script }, { twice: tool('twice', {}, { version: 1 }) }));
  await user.publish(oneAgent({ script, model: 'real/any' }, { twice: tool('twice', {}) }));
  const breaks = async (signature) =>
    (await user.ok('POST', '/api/tools/twice/check', python(returning('1', signature)))).breaks;

  expect(await breaks('text: str, times: int, gap: str = ""')).toEqual([]);
  for (const signature of [
    'words: str, times: int',
    'text: int, times: int',
    'text: str',
    'text: str, times: int, gap: str',
  ]) {
    const broken = { slug, problems: [expect.stringContaining('Turn 1 of its script calls twice')] };
    expect(await breaks(signature), signature).toMatchObject([broken, broken]);
  }
});

test('a tool in use cannot be deleted, also when only a live version uses it', async () => {
  await save('spare', returning('1'));
  const slug = await user.publish(oneStep(tool('spare', {})));
  await user.ok('PUT', `/api/flows/${slug}`, oneStep(set(1)));
  expect((await user.request('DELETE', '/api/tools/spare')).body).toMatchObject({
    status: 409,
    usedBy: [{ slug, nodes: [{ id: 'step', in: 'live' }] }],
  });
  await user.ok('POST', `/api/flows/${slug}/publish`);
  await user.ok('DELETE', '/api/tools/spare');
  expect((await user.request('POST', `/api/flows/${slug}/rollback`, { version: 1 })).body.detail).toMatch(
    /no tool "spare"/,
  );
});

test('a tool belongs to its creator', async () => {
  await save('mine', returning('1'));
  const other = await bridle.account();
  for (const [method, path] of [
    ['GET', ''],
    ['DELETE', ''],
    ['POST', '/test'],
  ]) {
    expect((await other.request(method, `/api/tools/mine${path}`)).status).toBe(404);
  }
  expect((await other.request('PUT', '/api/flows/theirs', oneStep(tool('mine', {})))).status).toBe(422);
  expect((await other.ok('GET', '/api/tools')).items.filter(({ kind }) => kind !== 'built-in')).toEqual([]);
});

test('source that screening rejects is neither saved nor tested', async () => {
  const source = python(`import json\nimport subprocess as helper\n${returning('1')}`);
  for (const answer of [
    await user.request('PUT', '/api/tools/bad', source),
    await user.request('POST', '/api/tools/bad/test', { unsaved: source }),
  ]) {
    expect(answer.body).toMatchObject({
      status: 422,
      faults: [{ line: 2 }],
      detail: expect.stringMatching(/^Line 2: .*subprocess/),
    });
  }
  expect((await user.request('GET', '/api/tools/bad')).status).toBe(404);
  expect((await user.request('PUT', '/api/tools/delay', python(returning('1')))).body.detail).toMatch(/built-in/);
});

test('a test gives the result, what was printed and the traceback, which no model or caller gets', async () => {
  const source = 'def run(n: int):\n    print("dividing")\n    return 6 / n  # our formula\n';
  const tried = (n) => user.ok('POST', '/api/tools/divide/test', { arguments: { n }, unsaved: python(source) });
  expect(await tried(3)).toMatchObject({ result: 2, stdout: 'dividing\n', credits: 5 });
  expect(await tried(0)).toMatchObject({
    stdout: 'dividing\n',
    credits: 5,
    error: { line: 3, traceback: expect.stringContaining('our formula') },
  });

  await save('divide', source);
  const script = [{ calls: [{ tool: 'divide', arguments: { n: 0 } }] }, { text: 'Done' }];
  for (const flow of [oneStep(tool('divide', { n: 0 })), oneAgent({ script }, { divide: tool('divide', {}) })]) {
    const { text } = await user.run(flow);
    expect(text).toContain('ZeroDivisionError');
    expect(text).not.toContain('our formula');
  }
});

test('an endless loop is killed at its timeout or by cancelling, and holds up no other run', async () => {
  await save('spin', 'def run():\n    while True: pass\n', { timeout: 600 });
  const { run } = await user.run(oneStep(tool('spin', {})), {}, { prefer: 'respond-async' });
  await eventually(async () => expect((await user.step(run, 'step')).sent).toBeDefined());
  expect((await user.run(oneStep(set('free')))).body).toBe('free');
  expect((await user.ok('POST', `/api/runs/${run}/cancel`)).status).toBe('cancelled');

  await save('spin', 'def run():\n    while True: pass\n', { timeout: 0.5 });
  expect((await user.run(oneStep(tool('spin', {})))).body.code).toBe('timeout');
  await save('spin', returning('"well"'));
  expect((await user.run(oneStep(tool('spin', {})))).body).toBe('well');
});

test('requests go through egress under the node’s allow list, and each is recorded', async () => {
  const [api, other] = [await startApi(), await startApi()];
  await save('fetch', fetching);
  const slug = await user.publish(oneStep(tool('fetch', { url: '{{ input.url }}' }, { allow: [api.host] })));
  const { body, run } = await user.call(slug, { url: `${api.url}/a?b=1` });
  expect(body).toBe('{"ok":true}');
  expect((await user.step(run, 'step')).requests).toMatchObject([
    { method: 'GET', url: `${api.url}/a?b=1`, status: 200 },
  ]);

  const refused = await user.call(slug, { url: other.url });
  expect(refused.body.detail).toMatch(/not on the list/);
  expect((await user.step(refused.run, 'step')).requests).toMatchObject([
    { error: expect.stringMatching(/not on the list/) },
  ]);
  expect(other.requests).toEqual([]);
});

test('a tool that was handed a secret reaches only its origins, and neither returns nor prints it', async () => {
  const [api, other] = [
    await startApi(({ headers }, response) => json(response, headers['x-token'])),
    await startApi(),
  ];
  await user.ok('PUT', '/api/secrets/TOKEN', { value: 'tok-9f8e7d6c5b4a', origins: [api.url] });
  await save('fetch', fetching);
  const slug = await user.publish(
    oneStep(tool('fetch', { url: '{{ input.url }}?key={{ secrets.TOKEN }}', token: '{{ secrets.TOKEN }}' })),
  );
  const { body, run } = await user.call(slug, { url: `${api.url}/` });
  expect([body, api.requests[0].headers['x-token']]).toEqual(['[redacted:secrets.TOKEN]', 'tok-9f8e7d6c5b4a']);
  expect(await user.step(run, 'step')).toMatchObject({ printed: 'got [redacted:secrets.TOKEN]\n' });
  expect(JSON.stringify(await user.read(run))).not.toContain('9f8e7d6c5b4a');
  expect((await user.call(slug, { url: `${other.url}/` })).body.detail).toMatch(/may go only to/);
  expect(other.requests).toEqual([]);
});

test('only a tool that is marked as writing may POST; a model’s call then waits, and it is never repeated', async () => {
  const api = await startApi((_request, response) => json(response, {}, 500));
  const posting = tool('send', { url: api.url, method: 'POST' }, { retry: { attempts: 3, seconds: 0 } });
  await save('send', fetching);
  expect((await user.run(oneStep(posting))).body.detail).toMatch(/Mark it as writing/);
  expect(api.requests).toEqual([]);

  await save('send', fetching, { effect: 'write' });
  const { run } = await user.run(
    oneAgent({ script: [{ calls: [{ tool: 'send' }] }, { text: 'Done' }] }, { send: posting }),
  );
  expect(api.requests).toEqual([]);
  await user.decide((await user.approvals(run))[0], 'approve');
  expect((await user.until(run, 'succeeded')).output.calls[0].error.detail).toMatch(/500/);
  expect(api.requests).toHaveLength(1);
});

test('a write with no reply waits for a person, even if Python swallows the error and tries again', async () => {
  const api = await startApi((_request, response) => response.destroy());
  const source = `from pyodide.http import pyfetch
async def run(url: str):
    for _ in range(3):
        try:
            await pyfetch(url, method="POST", body="x")
        except Exception:
            pass
    return "fine"
`;
  await save('insist', source, { effect: 'write' });
  const { status, run } = await user.run(oneStep(tool('insist', { url: api.url })));
  expect([status, api.requests.length]).toEqual([202, 1]);
  expect(await user.approvals(run)).toMatchObject([{ kind: 'unknown_outcome', tool: 'insist' }]);
});

test('defaults that do not fit their hints are Python’s own, decimals are written out, and cookies stay apart', async () => {
  const api = await startApi((_request, response) =>
    json(response, {}, 200, { 'set-cookie': ['csrf=1; Path=/', 'session=2; Path=/'] }),
  );
  const source = `
from decimal import Decimal
from typing import Literal
from urllib.request import HTTPCookieProcessor, build_opener

def run(url: str, limit: int = None, sort: Literal["a", "b"] = ""):
    opener = build_opener(HTTPCookieProcessor())
    opener.open(url), opener.open(url)
    return [limit, sort, Decimal(100) / Decimal("0.5"), Decimal("0.00000000")]
`;
  await user.ok('PUT', '/api/tools/everyday', { kind: 'python', source });
  const { result } = await user.ok('POST', '/api/tools/everyday/test', { arguments: { url: api.url } });
  expect([result, api.requests[1].headers.cookie]).toEqual([[null, '', '200', '0.00000000'], 'csrf=1; session=2']);
});
