import { expect, test } from 'vitest';
import { agent, flowOf, get, json, oneStep, set, startApi, startBridle, tool } from '../testing/index.ts';
import { callTo, python, reviewTool } from '../testing/own-tools.ts';

const user = await (await startBridle()).account();
const KEY = ['sk', 'live', 'Zq8vN2xLw5Tb7Rk1'].join('_');
const TYPED = 'typed-in-by-hand-7';
const request = (fixed) => tool('http_request', { url: 'https://a.example', ...fixed });
const drafted = async (flow) => (await user.ok('POST', '/api/flows', flow)).slug;

async function expectRefused(slug, place, query = '') {
  const { status, body, text } = await user.request('GET', `/api/flows/${slug}/export${query}`);
  expect([status, body.code]).toEqual([422, 'holds_credential']);
  expect(body.detail).toContain(`a credential in ${place}`);
  expect(text).not.toMatch(/Zq8vN2xL|typed-in|hunter2/);
}

test.each([
  ['Instructions of "step"', agent({ instructions: `Use the key ${KEY}.` })],
  ['Prompt of "step"', agent({ prompt: 'The password is hunter2-Abc9' })],
  ['Parameters › url of "step"', get(`https://a.example/?api_key=${KEY}`)],
  ['Parameters › url of "step"', get('https://ann:hunter2-Abc9@a.example/')],
  ['Parameters › body › auth › token of "step"', request({ method: 'POST', body: { auth: { token: KEY } } })],
  ['Parameters › headers › sign of "step"', request({ headers: { sign: `{{ input.a | hmac_sha256: "${KEY}" }}` } })],
  ['Value of "step"', set(KEY)],
  ['Text of "step"', { kind: 'note', config: { text: `Ours: ${KEY}` } }],
  ['name of "step"', { ...set(1), name: KEY }],
])('an export is refused for a credential in %s', async (place, node) => {
  await expectRefused(await drafted(oneStep(node)), place);
});

test('and for one in a version, a description, a sub-flow, Python or an API tool', async () => {
  const slug = await user.publish(oneStep(set(KEY)), 'leaky');
  await user.ok('PUT', '/api/flows/leaky', oneStep(set('clean')));
  await user.ok('GET', `/api/flows/${slug}/export`);
  await expectRefused(slug, 'Value of "step"', '?version=1');
  await expectRefused(await drafted(oneStep(callTo('leaky'))), 'Value of "step" in the flow "leaky"');
  await expectRefused(await drafted({ ...oneStep(set(1)), description: KEY }), 'description of the flow');

  await user.ok('PUT', '/api/tools/leaky', python(KEY));
  await expectRefused(await drafted(oneStep(tool('leaky', {}))), 'source of the tool "leaky"');
  await reviewTool(user, 'menu', { curl: 'curl https://a.example/menu' }, { description: `Try it with ${KEY}` });
  await expectRefused(await drafted(oneStep(tool('menu', {}))), 'description of the tool "menu"');
});

test('a header’s credential becomes a secret’s name and a pinned value stays behind, unless it is elsewhere too', async () => {
  const step = { ...request({ headers: { 'x-api-key': TYPED }, params: { key: KEY } }), pinned: { KEY } };
  const { text } = await user.request('GET', `/api/flows/${await drafted(oneStep(step))}/export`);
  expect(text).toContain('{{ secrets.STEP_X_API_KEY }}');
  expect(text).not.toMatch(/Zq8vN2xL|typed-in/);
  const note = { kind: 'note', config: { text: `Ask Bo about ${TYPED}` } };
  await expectRefused(await drafted(flowOf({ step, note }, 'start>step')), 'Text of "note"');
});

test('a test case that holds a credential is not exported, also once the flow is mended', async () => {
  const api = await startApi(({ url }, response) =>
    json(response, url === '/login' ? { key: KEY } : { next_token: 'a1b2c3d4e5f6', csrf_token: 'a1b2c3d4e5' }),
  );
  async function withCase(step, input = {}) {
    const slug = await user.publish(oneStep(step));
    await user.ok('POST', `/api/flows/${slug}/tests`, { run: (await user.call(slug, input)).run, name: 'Once' });
    await user.ok('GET', `/api/flows/${slug}/export`);
    return slug;
  }
  const typed = await withCase(request({ url: api.url, headers: { 'x-api-key': TYPED } }));
  const place = 'calls[0].arguments.headers.x-api-key of the test case "Once"';
  await expectRefused(typed, place, '?tests=true');
  await user.ok('PUT', `/api/flows/${typed}`, oneStep(get(api.url)));
  await expectRefused(typed, place, '?tests=true');
  await expectRefused(await withCase(get(`${api.url}/login`)), 'output.body.key of the test case', '?tests=true');
  await expectRefused(await withCase(set(1), { key: KEY }), 'input.key of the test case', '?tests=true');
  await user.ok('GET', `/api/flows/${await withCase(get(api.url))}/export?tests=true`);
});

test('after a false alarm a flow is exported as it is, but for the credentials in its headers', async () => {
  const helper = agent({ instructions: 'A voucher’s code looks like token=SPRING2030' });
  const step = request({ headers: { 'x-api-key': TYPED } });
  const slug = await drafted(flowOf({ helper, step }, 'start>helper helper>step'));
  await expectRefused(slug, 'Instructions of "helper"');
  const { text } = await user.request('GET', `/api/flows/${slug}/export?allowCredentials=true`);
  expect([text.includes(helper.config.instructions), text.includes(TYPED)]).toEqual([true, false]);
  await expectRefused(slug, 'Instructions of "helper"');
});

test('the examples export', async () => {
  const other = await user.ok('POST', '/api/examples/shop');
  for (const slug of [other.flow, 'order-summary', 'ticket-triage', 'delivery-agent'])
    expect((await user.request('GET', `/api/flows/${slug}/export`)).status, slug).toBe(200);
});
