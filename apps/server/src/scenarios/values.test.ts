import { parseJson } from '@bridle/flow';
import { Bridle, ExactDecimal } from '@bridle/sdk';
import { expect, test } from 'vitest';
import { flowOf, get, oneAgent, oneStep, respond, set, start, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const numbers = '[0.12345678901234567890,12345678901234567.89,99999999.99999999999,1e400,-1e-400,9007199254740993]';
const schema = { type: 'array', items: { type: 'number' } };

/** An API that answers with the body that it was sent. */
const startEcho = () =>
  startApi((request, response) => response.writeHead(200, { 'content-type': 'application/json' }).end(request.body));

const guarded = (when, input?) =>
  flowOf(
    {
      start: start(input),
      guard: { kind: 'branch', config: { cases: [{ port: 'large', when }] } },
      held: respond('held'),
      paid: respond('paid'),
    },
    'start>guard guard:large>held guard:else>paid',
  );

test('a refund does not pass its guard, however its amount is written', async () => {
  const slug = await user.publish(guarded('input.amount > "20.00"'));
  for (const amount of [100, '100.00', '1,200.00']) expect((await user.call(slug, { amount })).body).toBe('held');
  expect((await user.call(slug, { amount: '9.99' })).body).toBe('paid');
  for (const amount of [undefined, null, '1.200,50', '$100']) {
    const { status, body } = await user.call(slug, { amount });
    expect([status, body.detail]).toEqual([422, expect.stringMatching(/input.amount is .* cannot be ordered/)]);
  }
});

test('the check of the input lets a list’s length be read, and a missing one names size', async () => {
  const slug = await user.publish(oneStep(set('{{ input.items.length }}')));
  expect((await user.call(slug, { items: ['a', 'b'] })).body).toBe(2);
  expect((await user.call(slug, { items: {} })).body.detail).toMatch(/missing. Supply it.*To count, use size/);
  expect((await user.call(slug, {})).body.detail).toMatch(/^input.items is required/);
});

test('a price that an API printed as a long double is that price', async () => {
  const api = await startApi((_, response) => json(response, '{"price":19.989999999999998}'));
  const reply = respond(['{{ shop.body.price >= 19.99 }}', '{{ shop.body.price | times: 100 | floor }}']);
  expect((await user.run(flowOf({ shop: get(api.url), reply }, 'start>shop shop>reply'))).body).toEqual([true, 1999]);
});

test('no number loses a digit on its way through a run, its journal and the SDK', async () => {
  await user.ok('PUT', '/api/tools/same', { kind: 'python', source: 'def run(value):\n    return value\n' });
  const echo = await startEcho();
  const nodes = {
    start: start({ type: 'object', properties: { numbers: schema } }),
    parsed: set('{{ input.numbers | json | parse_json }}'),
    sent: tool('http_request', { method: 'POST', url: echo.url, body: '{{ parsed }}' }),
    wait: tool('delay', { seconds: '{{ 0.00100000000000000000001 }}' }),
    ask: { kind: 'approval', config: { message: '{{ sent.body }}' } },
    python: tool('same', { value: '{{ sent.body }}' }),
    reply: respond('{{ python }}'),
  };
  const slug = await user.publish(
    flowOf(nodes, 'start>parsed parsed>sent sent>wait wait>ask ask:approved>python python>reply'),
  );
  const sdk = new Bridle({ url: bridle.server.url, apiKey: user.key });
  const { run } = await sdk.run(slug, { numbers: parseJson(numbers) });
  const [approval] = await user.approvals(run);
  expect(approval.message).toBe(numbers);
  await user.decide(approval, 'approve');
  const { output } = await sdk.wait(run);
  expect(JSON.stringify(output)).toBe(numbers);
  expect(output[0]).toBeInstanceOf(ExactDecimal);
  expect(output[0] * 10).toBeCloseTo(1.2345678);
});

test.each(['openai-compatible', 'openai', 'anthropic', 'google'])(
  'nor through the call, its result and the answer of a model on %s',
  async (kind) => {
    const echo = await startEcho();
    const calls = [{ name: 'send', arguments: '{"body":{"n":[1e400,-1e-400,99999999.99999999999]}}' }];
    const provider = await connectModel(
      user,
      (_request, index) => (index ? { text: `{"n":${numbers}}` } : { calls }),
      kind,
    );
    const send = tool(
      'http_request',
      { method: 'POST', url: echo.url },
      { fill: { 'body.n': schema }, approval: 'never' },
    );
    const output = { type: 'object', properties: { n: schema } };
    const { text } = await user.run(oneAgent({ model: 'fake/any', output }, { send }));
    expect(provider.requests[1].results[0]).toContain('"body":{"n":[1e400,-1e-400,99999999.99999999999]}');
    expect(text).toContain(`"data":{"n":${numbers}}`);
  },
);

test('a stored version with a field that its schema cannot have runs, and can be made live again', async () => {
  const flow = (isOpen) =>
    guarded('input.urgent or input.amount > 20', { properties: { amount: {} }, additionalProperties: isOpen });
  const slug = await user.publish(flow(true));
  const refused = await user.request('PUT', `/api/flows/${slug}`, flow(false));
  expect([refused.status, refused.body.detail]).toEqual([422, expect.stringContaining('no field "urgent"')]);

  const closed = (sql) => ({ body: sql.fn('replace', ['body', sql.val('ies":true'), sql.val('ies":false')]) });
  await bridle.restart(() =>
    bridle.withDatabase((database) => database.updateTable('definitions').set(closed).execute()),
  );
  expect((await user.call(slug, { amount: 21, urgent: true })).body.detail).toMatch(/urgent is not allowed/);
  expect((await user.call(slug, { amount: 21 })).body).toBe('held');
  await user.publish(guarded('false'), slug);
  await user.ok('POST', `/api/flows/${slug}/rollback`, { version: 1 });
  expect((await user.call(slug, { amount: 21 })).body).toBe('held');
});

test('a URL that begins with data is refused until it says raw', async () => {
  const refused = await user.request('PUT', '/api/flows/base', oneStep(get('{{ input.base }}/orders')));
  expect([refused.status, refused.body.detail]).toEqual([422, expect.stringContaining('{{ base | raw }}/orders')]);
  const api = await startApi();
  await user.run(oneStep(get('{{ input.base | raw }}/orders')), { base: api.url });
  expect(api.requests.map(({ url }) => url)).toEqual(['/orders']);
});
