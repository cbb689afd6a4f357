import { readFileSync } from 'node:fs';
import { findAccount, Store } from '@bridle/store';
import { expect, test } from 'vitest';
import { oneStep, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();
const TOKEN = 'Zq8vN2xLw5Tb7Rk1Yc4Hd9Jm';

const importing = (name, curl) => user.ok('POST', `/api/tools/${name}/import`, { curl });
const named = (draft, name) =>
  draft.parameters.find((parameter) => parameter.name.toLowerCase() === name.toLowerCase());
const edit = (name, body) => user.ok('PATCH', `/api/tools/${name}`, body);
const publish = async (name) => {
  await user.ok('POST', `/api/tools/${name}/review`);
  return user.request('POST', `/api/tools/${name}/publish`);
};

const samples = readFileSync(
  new URL('../../../../packages/importers/src/curl/testing/curl.jsonl', import.meta.url),
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(samples.filter(({ refuse }) => !refuse))(
  '$id, imported and tested, makes the request that curl makes',
  async (sample) => {
    const api = await startApi();
    const { origin } = new URL(sample.expect.url);
    const host = origin.replace(/^https?:\/\//, '');
    // Only the address that is called changes, which comes before any header that names the same host.
    const toLoopback = new RegExp(`(https?://)?([^\\s'"^/@]+@)?${RegExp.escape(host)}`);
    const draft = await importing(sample.id, sample.command.replace(toLoopback, `http://$2${api.host}`));
    expect(draft.parameters.find((parameter) => parameter.in === 'host').example).toBe(api.url);
    expect((await user.ok('POST', `/api/tools/${sample.id}/test`, { asImported: true })).error).toBeNull();

    const [{ method, url, headers, body }] = api.requests;
    expect([method, decodeURIComponent(url)]).toEqual([
      sample.expect.method,
      decodeURIComponent(sample.expect.url.slice(origin.length)),
    ]);
    const { 'content-type': curlType, ...expected } = sample.expect.headers;
    const type = /not a form, so it is sent as (\S+)\./.exec(draft.notes.join(' '))?.[1] ?? curlType;
    for (const [name, value] of Object.entries(expected)) {
      if (headers[name] !== value)
        expect(draft.notes.join().toLowerCase()).toMatch(new RegExp(`only a browser.* ${name}[,.]`));
    }
    if (sample.expect.form) expect([...(await new Response(body, { headers }).formData())]).toEqual(sample.expect.form);
    else expect([headers['content-type'], body]).toEqual([type, sample.expect.body ?? '']);

    const kept = JSON.stringify([draft, await user.ok('GET', `/api/tools/${sample.id}/revisions`)]) + bridle.onDisk();
    for (const secret of sample.secrets.filter((value) => !sample.placeholders?.includes(value)))
      expect(kept.includes(secret), secret).toBe(false);
  },
);

test('a browser’s paste sends neither its customer nor its cache’s condition for another customer', async () => {
  const api = await startApi(({ headers }, response) =>
    headers['if-none-match'] ? response.writeHead(304).end() : json(response, { orders: 2 }),
  );
  const page = 'https://shop.example.com/me?email=alice%40example.com';
  const headers = `-H 'referer: ${page}' -H 'x-page: ${page}' -H 'if-none-match: W/"a"' -H 'sec-fetch-mode: cors'`;
  await importing('browsed', `curl ${api.url}/orders?email=alice%40example.com&open=true ${headers}`);
  await edit('browsed', { description: 'Lists orders.' });
  expect((await publish('browsed')).status).toBe(200);
  await user.ok('PUT', '/api/customers/bob', { fields: { email: 'bob@example.org' } });
  expect((await user.run(oneStep(tool('browsed', {})), {}, { 'bridle-customer': 'bob' })).body).toEqual({ orders: 2 });
  expect(api.requests).toMatchObject([
    {
      url: '/orders?email=bob%40example.org&open=true',
      headers: { 'x-page': 'https://shop.example.com/me?email=bob%40example.org' },
    },
  ]);
  expect(JSON.stringify(api.requests[0].headers)).not.toContain('alice');
});

test('304 is an answer only to a question that the author asked', async () => {
  const api = await startApi(({ url }, response) => response.writeHead(Number(url.slice(1))).end());
  const outcome = async (rest, change = (draft) => draft.tool) => {
    await importing('cached', `curl ${api.url}/${rest}`);
    await bridle.withDatabase(async (database) => {
      const drafts = new Store(database, undefined, 'unused').of(
        (await findAccount(database, 'email', user.email)).id,
      ).toolDrafts;
      const draft = await drafts.find('cached');
      await drafts.save({ ...draft, tool: change(draft) }, user.email, []);
    });
    const { status, result, error } = await user.ok('POST', '/api/tools/cached/test', { asImported: true });
    return error ? error.detail : [status, result];
  };
  expect(await outcome(`304 -H 'If-None-Match: "a"'`)).toEqual(['succeeded', null]);
  expect(await outcome('304')).toContain('304 Not Modified');
  expect(await outcome('302')).toContain('302 with a redirect');
  // Release 0.1.0 kept a browser's headers.
  const withBrowsers = ({ tool }) => {
    tool.request.headers.push({ name: 'sec-fetch-mode', value: ['cors'] });
    return tool;
  };
  expect(await outcome(`304 -H 'If-None-Match: "a"'`, withBrowsers)).toContain('paste its command again');
});

test('a command that cannot be honoured is refused with its cause, and leaves nothing behind', async () => {
  for (const { command } of samples.filter(({ refuse }) => refuse)) {
    expect((await user.request('POST', '/api/tools/refused/import', { curl: command })).body).toMatchObject({
      status: 422,
      code: 'invalid_curl',
    });
  }
  expect((await user.request('GET', '/api/tools/refused')).status).toBe(404);
});

test('publishing waits for a review and for every check, and each change is recorded', async () => {
  const draft = await importing(
    'orders',
    `curl 'http://shop.example/orders/{{orderId}}?lang=en' -H 'Authorization: Bearer ${TOKEN}'`,
  );
  const failing = async () => (await user.request('POST', '/api/tools/orders/publish')).body.checks?.length ?? 0;
  const [host, order, lang, token] = [
    draft.parameters[0],
    named(draft, 'orderId'),
    named(draft, 'lang'),
    named(draft, 'Authorization'),
  ];
  expect(token).toMatchObject({ class: 'secret' });
  expect(token).not.toHaveProperty('example');
  expect((await user.request('POST', '/api/tools/orders/publish')).body.detail).toMatch(
    /review.*unencrypted.*what the tool does/,
  );

  const mended = [
    { id: host.id, class: 'fixed', example: 'https://shop.example' },
    { id: order.id, class: 'ai' },
    { id: lang.id, class: 'fixed', example: 'en' },
  ];
  await edit('orders', { description: 'Reads an order.', parameters: [...mended, { id: token.id, value: TOKEN }] });
  for (const fault of [
    { id: host.id, class: 'ai' },
    { id: order.id, class: 'fixed' },
    { id: lang.id, example: `sk_live_${TOKEN}` },
    { id: host.id, example: 'https://other.example' },
  ]) {
    await edit('orders', { parameters: [fault] });
    expect((await publish('orders')).body.code, JSON.stringify(fault)).toBe('checks_failed');
    await edit('orders', { parameters: mended });
  }
  expect(await failing()).toBe(1);
  expect((await publish('orders')).body).toEqual({ version: 1 });

  const { items } = await user.ok('GET', '/api/tools/orders/revisions');
  expect(items[0]).toMatchObject({ by: user.email, changes: ['Published v1'] });
  expect(items.flatMap(({ changes }) => changes)).toContain(`${host.name} (host): Fixed → AI-fillable`);
  expect(JSON.stringify(items)).not.toContain(TOKEN);
  expect((await user.request('PATCH', '/api/tools/orders', { description: 'Stale', revision: 1 })).status).toBe(409);
});

test('a value that becomes a secret leaves the draft, and one that stops being a secret is not given back', async () => {
  const api = await startApi();
  const { id } = named(await importing('notes', `curl '${api.url}/notes?word=open%20sesame'`), 'word');
  expect(JSON.stringify(await edit('notes', { parameters: [{ id, class: 'secret' }] }))).not.toContain('sesame');
  await user.ok('POST', '/api/tools/notes/test', {});
  expect(api.requests[0].url).toBe('/notes?word=open%20sesame');

  expect(JSON.stringify(await edit('notes', { parameters: [{ id, class: 'fixed' }] }))).not.toContain('sesame');
  expect(await user.ok('POST', '/api/tools/notes/test', {})).toMatchObject({
    credits: 0,
    error: { code: 'unfilled_parameter' },
  });
});

test('a flow keeps its version until it is rebound, and a rotated secret needs no new one', async () => {
  const api = await startApi(({ url, headers }, response) =>
    json(response, { url, isNew: headers['x-api-key'] === 'rotated-0123456789' }),
  );
  const draft = await importing('menu', `curl '${api.url}/menu?lang=en' -H 'X-Api-Key: ${TOKEN}'`);
  const language = (example) => ({
    description: 'The menu.',
    parameters: [{ id: named(draft, 'lang').id, class: 'fixed', example }],
  });
  await edit('menu', language('en'));
  expect((await user.request('PUT', '/api/flows/early', oneStep(tool('menu', {})))).status).toBe(422);
  await publish('menu');
  const pinned = await user.publish(oneStep(tool('menu', {})));
  const following = await user.publish(oneStep(tool('menu', {}, { version: 'latest' })));
  expect((await user.ok('GET', `/api/flows/${pinned}`)).flow.nodes[1].config.version).toBe(1);

  await edit('menu', language('fr'));
  await publish('menu');
  await user.ok('PUT', `/api/secrets/${named(draft, 'X-Api-Key').secret}`, {
    value: 'rotated-0123456789',
    origins: [api.url],
  });
  expect([(await user.call(pinned)).body, (await user.call(following)).body]).toEqual([
    { url: '/menu?lang=en', isNew: true },
    { url: '/menu?lang=fr', isNew: true },
  ]);
});

test('an operation of an OpenAPI document becomes a tool whose optional parameters may be left out', async () => {
  const api = await startApi();
  const openapi = `openapi: 3.1.0
info: {title: Pets, version: "1"}
servers: [{url: "${api.url}/v1"}]
security: [{key: []}]
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
paths:
  /pets:
    post:
      operationId: addPet
      summary: Adds a pet.
      parameters: [{name: tag, in: query, schema: {type: array, items: {type: string}}}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [kind], properties: {age: {type: integer, minimum: 0}, kind: {enum: [cat, dog]}}}}}
      responses: {"200": {description: Fine}}
`;
  expect((await user.ok('POST', '/api/openapi-operations', { openapi })).items).toMatchObject([
    { operation: 'addPet', method: 'POST', path: '/pets' },
  ]);
  const draft = await user.ok('POST', '/api/tools/add_pet/import', { openapi, operation: 'addPet' });
  await edit('add_pet', { parameters: [{ id: named(draft, 'X-Key').id, value: TOKEN }] });
  expect((await publish('add_pet')).status).toBe(200);

  for (const values of [{ kind: 'cat' }, { kind: 'dog', age: 3, tag: ['a', 'b c'] }])
    await user.run(oneStep(tool('add_pet', values)));
  expect(api.requests.map(({ url, body, headers }) => [url, JSON.parse(body), headers['x-key']])).toEqual([
    ['/v1/pets', { kind: 'cat' }, TOKEN],
    ['/v1/pets?tag=a&tag=b%20c', { kind: 'dog', age: 3 }, TOKEN],
  ]);
});

test('a test as pasted sends the pasted customer’s values, and keeps them out of its run', async () => {
  const api = await startApi(({ url }, response) => json(response, { url }));
  await importing('pasted', `curl '${api.url}/orders?customer_id=cus_48213771'`);
  const result = await user.ok('POST', '/api/tools/pasted/test', { asImported: true });
  expect(api.requests[0].url).toBe('/orders?customer_id=cus_48213771');
  expect(result.result.url).toContain('customer.id');
  expect(JSON.stringify([result, await user.ok('GET', `/api/runs/${result.run}`)])).not.toContain('cus_48213771');

  for (let later = 0; later < 6; later++) await user.ok('POST', '/api/tools/pasted/test', { asImported: true });
  const runsIn = async (query) =>
    (await user.ok('GET', `/api/tools/pasted/samples${query}`)).items.map(({ run }) => run);
  expect(await runsIn('')).not.toContain(result.run);
  expect(await runsIn(`?run=${result.run}`)).toContain(result.run);
});

test('revisions spell out a shape, and quote nothing that was typed freely', async () => {
  const { id } = named(await importing('typed', 'curl https://shop.example/orders?q=shoes'), 'q');
  await edit('typed', {
    description: `Send ${TOKEN}`,
    parameters: [{ id, description: TOKEN, schema: { type: 'string', enum: [TOKEN, 'shoes'] } }],
    shape: { show: ['items[].name'], limit: { items: 2 } },
  });
  await edit('typed', { shape: { show: ['items[].name'], derive: { total: { op: 'sum', of: 'items[].price' } } } });
  const { items } = await user.ok('GET', '/api/tools/typed/revisions');
  expect(items[0].changes).toEqual(['No longer capping items at 2', 'Now deriving total as the sum of items[].price']);
  expect(items[1].changes).toContain('description changed');
  expect(JSON.stringify(items)).not.toContain(TOKEN);
});

async function published(name, curl) {
  await importing(name, curl);
  await edit(name, { description: 'Does one thing.' });
  expect((await publish(name)).body).toEqual({ version: 1 });
}

test('a customer’s id written into a GraphQL query is each run’s own', async () => {
  const api = await startApi();
  const query = (id) => JSON.stringify({ query: `query { customer(id: "${id}") { email orders { id } } }` });
  await published('inline', `curl ${api.url}/graphql --json '${query('cus_123')}'`);
  await user.ok('POST', '/api/tools/inline/test', { customer: 'cus_456' });
  expect(api.requests.map(({ body }) => body)).toEqual([query('cus_456')]);
});

test('a pasted Idempotency-Key is sent only by a test as pasted', async () => {
  const api = await startApi();
  await published('refund', `curl ${api.url}/refunds -H 'Idempotency-Key: pasted-1' -d order_id=A1`);
  await user.ok('POST', '/api/tools/refund/test', { asImported: true });
  for (const config of [{}, {}, { idempotent: false }])
    await user.run(oneStep(tool('refund', { order_id: 'A2' }, config)));
  const keys = api.requests.map(({ headers }) => headers['idempotency-key']);
  expect(keys).toEqual(['pasted-1', expect.any(String), expect.any(String), undefined]);
  expect(new Set(keys).size).toBe(4);
});

test('a token in the path is sent as curl sends it', async () => {
  const api = await startApi();
  const path = `/bot123456789:AAH${TOKEN}x7Kq2Lm9/sendMessage`;
  await importing('bot', `curl ${api.url}${path}`);
  const result = await user.ok('POST', '/api/tools/bot/test', {});
  expect(api.requests[0].url).toBe(path);
  expect(JSON.stringify(result)).not.toContain(TOKEN);
});

test('a default that its own schema refuses is refused', async () => {
  const { id } = named(await importing('paged', 'curl https://shop.example/orders?limit=5'), 'limit');
  const parameters = [{ id, schema: { type: 'integer', maximum: 10, default: 20 } }];
  expect((await user.request('PATCH', '/api/tools/paged', { parameters })).body.detail).toMatch(/default 20.*<= 10/);

  const limit = { name: 'limit', in: 'query', schema: parameters[0].schema };
  const paths = { '/orders': { get: { operationId: 'list', parameters: [limit] } } };
  const openapi = JSON.stringify({ openapi: '3.1.0', servers: [{ url: 'https://shop.example' }], paths });
  const draft = await user.ok('POST', '/api/tools/paged/import', { openapi, operation: 'list' });
  expect(named(draft, 'limit').schema).toEqual({ type: 'integer', maximum: 10 });
});
