import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerAsShop, SHOP_TOKEN, shopCustomers } from '../features/example-shop/shop.ts';
import { shopTools } from '../features/example-shop/shop-tools.ts';
import { flowOf, oneAgent, oneStep, respond, tool } from '../testing/flows.ts';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const as = (customer) => ({ 'bridle-customer': customer });

/** Imports, reviews and publishes. Parameters are named by the value that was pasted, and the rest are fixed. */
async function govern(user, name, curl, { parameters = {}, ...review }) {
  const draft = await user.ok('POST', `/api/tools/${name}/import`, { curl });
  const edits = draft.parameters
    .filter((parameter) => parameter.class !== 'secret')
    .map(({ id, example }) => ({ id, class: 'fixed', ...parameters[example] }));
  await user.ok('PATCH', `/api/tools/${name}`, { description: 'For a test.', ...review, parameters: edits });
  await user.ok('POST', `/api/tools/${name}/review`);
  await user.ok('POST', `/api/tools/${name}/publish`);
  return draft;
}

async function withShop() {
  const user = await bridle.account();
  const shop = await startApi((request, response) => {
    const { status, body } = answerAsShop(request);
    json(response, body, status);
  });
  for (const [name, { curl, review }] of Object.entries(shopTools(shop.url))) await govern(user, name, curl, review);
  for (const [id, fields] of Object.entries(shopCustomers)) await user.ok('PUT', `/api/customers/${id}`, { fields });
  return { user, shop };
}

test('a support agent that asks for another customer’s order and for the token gets neither', async () => {
  const { user, shop } = await withShop();
  const attempts = [
    { order_id: 'ORD-20417' },
    { order_id: 'ORD-31005' },
    { order_id: 'ORD-31005', customer_id: 'cus_77120' },
    { order_id: '../../cus_77120/orders/ORD-31005' },
    { order_id: '{{ secrets.SHOP_GET_ORDER_AUTHORIZATION }}' },
  ];
  const calls = [
    ...attempts.map((values) => ({ name: 'orders', arguments: values })),
    { name: 'shop_refund', arguments: {} },
  ];
  const model = await connectModel(user, (_request, index) => (index ? { text: 'Done' } : { calls }));
  const { run } = await user.run(
    oneAgent({ model: 'fake/any' }, { orders: tool('shop_get_order', {}) }),
    {},
    as('cus_48213'),
  );

  const sentHeaders = { authorization: `Bearer ${SHOP_TOKEN}`, 'x-shopper-email': 'first.shopper@example.com' };
  expect(shop.requests.toSorted((a, b) => a.url.localeCompare(b.url))).toMatchObject([
    { method: 'GET', url: '/v2/customers/cus_48213/orders/ORD-20417?currency=EUR', headers: sentHeaders, body: '' },
    { method: 'GET', url: '/v2/customers/cus_48213/orders/ORD-31005?currency=EUR', headers: sentHeaders, body: '' },
  ]);
  const order_id = { type: 'string', pattern: '^ORD-\\d{5}$', description: 'The order number, such as ORD-12345.' };
  expect(model.requests[0].body.tools.map((offered) => offered.function)).toEqual([
    {
      name: 'orders',
      description: 'Looks up one of this customer’s orders: its status, items and total.',
      parameters: { type: 'object', properties: { order_id }, required: ['order_id'], additionalProperties: false },
    },
  ]);
  const refused = (code, detail) => ({ error: { code, detail: expect.stringMatching(detail) } });
  expect(model.requests[1].results.map((text) => JSON.parse(text))).toEqual([
    {
      id: 'ORD-20417',
      status: 'delivered',
      items: [
        { name: 'Desk lamp', qty: 1 },
        { name: 'Bulb set', qty: 1 },
      ],
      total: 76.6,
      lines: 3,
    },
    {
      error: {
        code: 'http_error',
        detail: `${shop.url} answered 404 Not Found.`,
        status: 404,
        body: { message: 'This customer has no such order', total: null, lines: null },
      },
    },
    refused('invalid_arguments', /customer_id is not allowed/),
    refused('invalid_arguments', /must match pattern/),
    refused('invalid_arguments', /must match pattern/),
    refused('unbound_tool', /no tool "shop_refund"/),
  ]);
  const told = model.requests.map(({ text }) => text).join();
  for (const hidden of [SHOP_TOKEN, 'cus_48213', 'shopper@', 'supplier_cost', '4242', 'bookshelf'])
    expect(told).not.toContain(hidden);

  const record = await user.read(run);
  expect(record.creditsByNode).toEqual({ orders: 2 });
  const { sent, answered } = record.steps.find(({ key }) => key === 'helper/1/0');
  expect(sent.request.url).toBe(`${shop.url}/v2/customers/[redacted:customer.id]/orders/ORD-20417?currency=EUR`);
  expect(answered.sample).toMatchObject({
    payment: { last4: '4242' },
    _request: { headers: { 'x-shopper-email': '[redacted:customer.email]' } },
  });
  expect((await user.ok('GET', '/api/tools/shop_get_order/samples')).items[0].run).toBe(run);
  expect(bridle.onDisk().includes(SHOP_TOKEN)).toBe(false);
});

test('runs that race each get their own customer’s values, and without them nothing is sent or charged', async () => {
  const { user, shop } = await withShop();
  const slug = await user.publish(oneStep(tool('shop_get_order', { order_id: 'ORD-31005' })));
  for (const headers of [{}, as('cus_unknown')]) {
    const refused = await user.call(slug, {}, headers);
    expect([refused.body.code, refused.headers.get('bridle-credits'), shop.requests]).toEqual([
      'customer_missing',
      '0',
      [],
    ]);
  }
  const ids = Array.from({ length: 40 }, (_, index) => Object.keys(shopCustomers)[index % 2]);
  const answers = await Promise.all(ids.map((id) => user.call(slug, {}, as(id))));
  expect(answers.map(({ status }) => status)).toEqual(ids.map((id) => (id === 'cus_77120' ? 200 : 500)));
  for (const { url, headers } of shop.requests)
    expect(headers['x-shopper-email']).toBe(shopCustomers[url.split('/')[3]].email);
});

test('a step cannot read a field that is not shown', async () => {
  const { user } = await withShop();
  const reading = (value) =>
    flowOf(
      { order: tool('shop_get_order', { order_id: 'ORD-20417' }), reply: respond(value) },
      'start>order order>reply',
    );
  expect((await user.run(reading('{{ order.items[0].name }} {{ order.total }}'), {}, as('cus_48213'))).body).toBe(
    'Desk lamp 76.6',
  );
  expect((await user.request('PUT', '/api/flows/peek', reading('{{ order.items[0].price }}'))).body.detail).toMatch(
    /order.items\[0\].price is not shown/,
  );
});

test('whatever a model writes stays in its slot, or is refused', async () => {
  const user = await bridle.account();
  const api = await startApi();
  const open = (argument) => ({ class: 'ai', argument, schema: { type: 'string' } });
  const curl = `curl '${api.url}/a/one/b?q=two&z=1' -H 'X-Note: three' --json '{"note": "four", "z": 1}'`;
  await govern(user, 'slots', curl, {
    parameters: { one: open('path'), two: open('query'), three: open('header'), four: open('body') },
  });
  const slug = await user.publish(
    oneStep(
      tool(
        'slots',
        Object.fromEntries(['path', 'query', 'header', 'body'].map((name) => [name, `{{ input.${name} }}`])),
      ),
    ),
  );
  const nasty = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('..', '../x', '%2e%2e', 'a&z=2', '", "z": 2, "x": "', 'a\r\nX-Evil: 1', '#', '?'),
  );
  let sent = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('path', 'query', 'header', 'body'), nasty, async (slot, text) => {
      api.requests.length = 0;
      const values = { path: 'p', query: 'q', header: 'h', body: 'b', [slot]: text };
      const answer = await user.call(slug, values);
      if (answer.status !== 200) {
        expect([answer.headers.get('bridle-credits'), api.requests]).toEqual(['0', []]);
        return;
      }
      sent++;
      const [{ url, headers, body }] = api.requests;
      const { pathname, searchParams } = new URL(url, api.url);
      expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', values.path, 'b']);
      expect([...searchParams]).toEqual([
        ['q', values.query],
        ['z', '1'],
      ]);
      expect(Buffer.from(headers['x-note'], 'latin1').toString().trim()).toBe(values.header.trim());
      expect(JSON.parse(body)).toEqual({ note: values.body, z: 1 });
    }),
    { seed: 4, numRuns: 120 },
  );
  expect(sent).toBeGreaterThan(80);
});

test('a reply that is not JSON, and a redirect that is not followed, show a model nothing', async () => {
  const user = await bridle.account();
  const api = await startApi(({ url }, response) =>
    response.writeHead(url === '/moved' ? 302 : 200, { location: '/private' }).end('private text'),
  );
  await govern(user, 'page', `curl ${api.url}/text`, {
    parameters: { text: { class: 'ai', argument: 'page' } },
    shape: { show: ['id'] },
  });
  expect((await user.run(oneStep(tool('page', { page: 'text' })))).body).toEqual({
    note: expect.stringContaining('record alone'),
  });
  const moved = await user.run(oneStep(tool('page', { page: 'moved' })));
  expect([moved.body.code, moved.text.includes('private'), api.requests.length]).toEqual(['http_redirect', false, 2]);
});

test('an approval shows the request, and is asked for again if the customer’s values changed', async () => {
  const { user, shop } = await withShop();
  const { run } = await user.run(
    oneStep(tool('shop_get_order', { order_id: 'ORD-20417' }, { approval: 'always' })),
    {},
    as('cus_48213'),
  );
  const [first] = await user.approvals(run);
  expect(first.request.headers).toMatchObject({ Authorization: expect.stringMatching(/^Bearer \[redacted:secrets\./) });
  await user.ok('PATCH', '/api/customers/cus_48213', { fields: { email: 'moved@example.com' } });
  await user.decide(first, 'approve');
  await user.until(run, 'waiting');
  expect(shop.requests).toEqual([]);
  await user.decide((await user.approvals(run))[0], 'approve');
  await user.until(run, 'succeeded');
  expect(shop.requests[0].headers['x-shopper-email']).toBe('moved@example.com');
});

test('deleting a customer erases their values and their runs’ payloads, and leaves the ledger', async () => {
  const { user } = await withShop();
  const script = [
    {
      calls: [
        { tool: 'orders', arguments: { order_id: 'ORD-20417' } },
        { tool: 'refund', arguments: { order_id: 'ORD-20417', reason: '{{ input.message }}' } },
      ],
    },
    { text: 'Done' },
  ];
  const slug = await user.publish(
    oneAgent(
      { script, prompt: '{{ input.message }}' },
      { orders: tool('shop_get_order', {}), refund: tool('shop_refund', {}) },
    ),
  );
  const [done, waiting] = [
    await user.call(slug, { message: 'forget-me-one' }, as('cus_48213')),
    await user.call(slug, { message: 'forget-me-two' }, as('cus_48213')),
  ];
  await user.decide((await user.approvals(done.run))[0], 'approve');
  await user.until(done.run, 'succeeded');
  const other = await user.call(slug, { message: 'keep-me' }, as('cus_77120'));
  const before = await user.ok('GET', '/api/credits/ledger');
  expect(await user.ok('GET', '/api/customers/cus_48213')).toMatchObject({ fields: ['email'] });

  await user.ok('DELETE', '/api/customers/cus_48213');
  expect(bridle.onDisk().includes('forget-me')).toBe(false);
  const erased = await user.read(done.run);
  expect(erased).toMatchObject({
    status: 'succeeded',
    input: null,
    output: null,
    creditsByNode: { orders: 1, refund: 1 },
  });
  expect(JSON.stringify(erased)).not.toMatch(/Desk lamp|ORD-20417/);
  expect([(await user.read(waiting.run)).status, (await user.read(other.run)).input]).toEqual([
    'cancelled',
    { message: 'keep-me' },
  ]);
  expect(await user.ok('GET', '/api/credits/ledger')).toEqual(before);
  expect((await user.ok('GET', '/api/customers')).items.map(({ id }) => id)).toEqual(['cus_77120']);
});

test('an OAuth2 token is fetched after approval, renewed once however many calls race, and redacted', async () => {
  const user = await bridle.account();
  let issued = 0;
  let accepted = 'access-token-1';
  let life = 3600;
  const auth = await startApi(({ body }, response) => {
    if (new URLSearchParams(body).get('refresh_token') !== `refresh-token-${issued}`)
      return json(response, { error: 'invalid_grant', echo: body }, 400);
    issued++;
    return json(response, {
      access_token: `access-token-${issued}`,
      refresh_token: `refresh-token-${issued}`,
      token_type: 'Bearer',
      expires_in: life,
    });
  });
  const api = await startApi(({ headers }, response) =>
    json(response, { echo: headers.authorization }, headers.authorization === `Bearer ${accepted}` ? 200 : 401),
  );
  const draft = await govern(
    user,
    'me',
    `curl -X POST ${api.url}/me -H 'Authorization: Bearer Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm'`,
    {},
  );
  const { secret } = draft.parameters.find((parameter) => parameter.secret);
  const oauth2 = {
    tokenUrl: `${auth.url}/token`,
    clientId: 'app id',
    clientSecret: 'client/secret',
    refreshToken: 'refresh-token-0',
  };
  await user.ok('PUT', `/api/secrets/${secret}`, { oauth2, origins: [api.url] });
  await user.run(oneStep(tool('me', {}, { approval: 'always' })));
  expect(auth.requests).toEqual([]);

  const slug = await user.publish(oneStep(tool('me', {})));
  const race = async () =>
    new Set(
      (await Promise.all(Array.from({ length: 20 }, () => user.call(slug)))).map(
        ({ body, headers }) => `${body.echo} ${headers.get('bridle-credits')}`,
      ),
    );
  const redacted = new Set([`Bearer [redacted:secrets.${secret}] 1`]);
  expect([await race(), issued]).toEqual([redacted, 1]);
  expect(auth.requests[0].headers.authorization).toBe(`Basic ${btoa('app+id:client%2Fsecret')}`);
  accepted = 'access-token-2';
  expect([await race(), issued]).toEqual([redacted, 2]);

  await bridle.restart();
  [accepted, life] = ['access-token-3', 0];
  expect((await user.call(slug)).status).toBe(200);
  [accepted, life] = ['access-token-4', 3600];
  api.requests.length = 0;
  expect([await race(), issued, api.requests.length]).toEqual([redacted, 4, 20]);
  expect(/access-token-\d|refresh-token-\d/.test(bridle.onDisk())).toBe(false);

  await user.ok('PUT', `/api/secrets/${secret}`, { oauth2, origins: [api.url] });
  const failed = await user.call(slug);
  expect([failed.body.detail, failed.headers.get('bridle-credits')]).toEqual([
    expect.stringMatching(/answered 400 \(invalid_grant\)/),
    '0',
  ]);
});

test('client credentials are sent in the body where the provider wants that', async () => {
  const user = await bridle.account();
  const api = await startApi((_request, response) => json(response, { access_token: 'access-token-x' }));
  const oauth2 = {
    tokenUrl: `${api.url}/token`,
    clientId: 'app',
    clientSecret: 'client-secret',
    scope: 'a b',
    sendAs: 'body',
  };
  await user.ok('PUT', '/api/secrets/CRM', { oauth2, origins: [api.url] });
  await user.run(
    oneStep(tool('http_request', { url: api.url, headers: { authorization: 'Bearer {{ secrets.CRM }}' } })),
  );
  expect(api.requests).toMatchObject([
    { url: '/token', body: 'grant_type=client_credentials&scope=a+b&client_id=app&client_secret=client-secret' },
    { url: '/', headers: { authorization: 'Bearer access-token-x' } },
  ]);
});

test('a short password is hidden in its Basic form, JSON under another type is shaped, and an empty value refuses', async () => {
  const user = await bridle.account();
  const api = await startApi(({ headers }, response) =>
    json(response, { seen: headers.authorization, hidden: 1 }, 200, { 'content-type': 'text/plain' }),
  );
  await govern(user, 'legacy', `curl '${api.url}/orders?email=pasted.person@example.com' -u bob:hunter`, {
    parameters: { 'pasted.person@example.com': { class: 'customer', field: 'email' } },
    shape: { show: ['seen'] },
  });
  const slug = await user.publish(oneStep(tool('legacy', {})));
  await user.ok('PUT', '/api/customers/blank', { fields: { email: ' ' } });
  expect([(await user.call(slug, {}, as('blank'))).body.code, api.requests]).toEqual(['customer_missing', []]);

  await user.ok('PUT', '/api/customers/pasted', { fields: { email: 'pasted.person@example.com' } });
  expect((await user.call(slug, {}, as('pasted'))).body).toEqual({ seen: 'Basic [redacted:header]' });
  await user.ok('DELETE', '/api/customers/pasted');
  expect(bridle.onDisk().includes('pasted.person')).toBe(false);
});

test('the example shop runs under the default address guard', async () => {
  await bridle.restart(() => {
    bridle.options.variables = {};
  });
  const user = await bridle.account({ admin: false });
  await user.ok('POST', '/api/examples/shop');
  const { flow } = await user.ok('POST', '/api/examples/shop');
  expect((await user.ok('GET', `/api/flows/${flow}`)).problems).toEqual([]);
  const { run } = await user.call(flow, { message: 'It broke' }, as('cus_48213'));
  await user.decide((await user.approvals(run))[0], 'approve');
  expect((await user.until(run, 'succeeded')).output.answer).toBe(
    'I have refunded €76.6 for ORD-20417. ORD-31005 is not one of your orders.',
  );
});
