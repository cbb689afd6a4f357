import { unescape as percentDecoded } from 'node:querystring';
import { findAccount, Store } from '@bridle/store';
import { expect, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { flowOf, oneAgent, oneStep, respond, set, tool } from '../testing/flows.ts';
import { emptyAccount, json, onPostgres, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const as = (customer) => ({ 'bridle-customer': customer });
const base64 = (text) => Buffer.from(text).toString('base64');

/** Which of the words are in a text, or in anything that it encodes. */
function found(text, words) {
  const readings = [text];
  for (let round = 0; round < 3; round++) {
    const unescaped = percentDecoded(readings.at(-1)).replace(/\\+u(\w{4})|&#(\d+);/g, (_, hex, decimal) =>
      String.fromCharCode(hex ? Number.parseInt(hex, 16) : decimal),
    );
    const runs = new Set(unescaped.match(/[\w+-]{12,}/g));
    readings.push([...runs].map((run) => Buffer.from(run, 'base64').toString()).join('\n'), unescaped);
  }
  const all = readings.join('\n').toLowerCase();
  return words.filter((word) => all.includes(word.toLowerCase()));
}

/** The tables that hold any of the words. */
const tablesWith = (words) =>
  bridle.withDatabase(async (database) => {
    const tables = (await database.introspection.getTables()).filter(({ schema = 'public' }) => schema === 'public');
    const holding = [];
    for (const { name } of tables)
      if (found(JSON.stringify(await database.selectFrom(name).selectAll().execute()), words).length > 0)
        holding.push(name);
    return holding.sort();
  });

/** Adds fixed headers to a draft and publishes it unchecked, which is how release 0.1.0 stored a browser's paste. */
async function publishAsReleased(user, name, headers) {
  await bridle.withDatabase(async (database) => {
    const { toolDrafts } = new Store(database, undefined, 'unused').of(
      (await findAccount(database, 'email', user.email)).id,
    );
    const draft = await toolDrafts.find(name);
    for (const [header, example] of Object.entries(headers)) {
      const fixed = { id: header, in: 'header', name: header, argument: header, class: 'fixed', example };
      const rest = {
        reason: 'Sent by the browser',
        unsure: false,
        schema: { type: 'string' },
        required: true,
        description: '',
      };
      draft.tool.parameters.push({ ...fixed, ...rest });
      draft.tool.request.headers.push({ name: header, value: [{ parameter: header, as: [] }] });
    }
    const parameters = draft.tool.parameters.map((each) =>
      each.class === 'fixed' ? each : { ...each, example: undefined },
    );
    await toolDrafts.publish(draft, { ...draft.tool, parameters }, user.email);
  });
}

test('an erased customer’s values are in no table, in any encoding, and everybody else goes on', async () => {
  const user = await emptyAccount(bridle);
  const elsewhere = onPostgres ? (await bridle.addServer()).as(user) : user;
  const shop = await startApi(({ url }, response) =>
    json(response, url.includes('alice') ? { gift: 'Marzipan' } : { gift: 'Tea' }),
  );
  const shared = { plan: 'Business', currency: 'EUR', account_id: 'org_7731_north' };
  const alice = {
    email: 'alice+x@example.com',
    name: 'Zoë Henderson',
    last_name: 'Henderson',
    phone: '+47 912 34 567',
  };
  await user.ok('PUT', '/api/customers/cus_48213', { fields: { ...alice, ...shared } });
  await user.ok('PUT', '/api/customers/cus_77120', { fields: { email: 'bob@example.org', ...shared } });
  const words = ['alice', 'Henderson', '4791234567', '912 34 567', 'Marzipan', 'ORD-90417', 'NO9386011117947'];

  const email = encodeURIComponent(alice.email);
  const curl = `curl -X POST '${shop.url}/gifts?email=${email}&order_id=ORD-90417&iban=NO9386011117947&currency=EUR' -H 'X-Org: org_7731_north'`;
  const { parameters } = await user.ok('POST', '/api/tools/gifts/import', { curl });
  const iban = { id: parameters.find(({ name }) => name === 'iban').id, class: 'customer', field: 'iban' };
  await user.ok('PATCH', '/api/tools/gifts', { parameters: [iban] });
  const pasted = await user.ok('POST', '/api/tools/gifts/test', { asImported: true });
  expect(pasted.result).toEqual({ gift: 'Marzipan' });
  await user.ok('PATCH', '/api/customers/cus_77120', { fields: { iban: 'DE89370400440532013000' } });
  await user.ok('PATCH', '/api/tools/gifts', {
    description: 'Sends a gift.',
    shape: { show: ['gift'] },
  });
  await publishAsReleased(user, 'gifts', {
    referer: `https://shop.example.com/me?email=${email}&who=HENDERSON&next=${encodeURIComponent(`/?e=${email}`)}`,
    'x-context': base64(JSON.stringify({ phone: '+4791234567' })),
    'x-note': 'alice\\u002bx\\u0040example.com, Zo&#235; Henderson',
  });

  // A tool that is gone has left what its test froze, and a test by hand has left a sample.
  await user.ok('POST', '/api/tools/gone/import', { curl: `curl ${shop.url}/customers/cus_48213/orders/ORD-90417` });
  await user.ok('POST', '/api/tools/gone/test', { asImported: true });
  await user.ok('DELETE', '/api/tools/gone');
  await user.ok('POST', '/api/tools/http_request/test', { arguments: { url: `${shop.url}/?q=${email}` } });

  const direct = await user.publish(oneStep(tool('gifts', { order_id: 'ORD-1' })));
  const script = [{ calls: [{ tool: 'give', arguments: { order_id: 'ORD-2' } }] }, { text: 'Done' }];
  const asking = await user.publish(oneAgent({ script }, { give: tool('gifts', {}) }));
  const [ended, waiting] = [
    await elsewhere.call(direct, {}, as('cus_77120')),
    await elsewhere.call(asking, {}, as('cus_77120')),
  ];
  await user.ok('POST', `/api/flows/${direct}/tests`, { run: ended.run, name: 'Bob' });
  const pinned = { ...set('Dear all'), pinned: { [alice.email]: 4791234567 } };
  const typed = await user.publish(flowOf({ greet: pinned, reply: respond('{{ greet }}') }, 'start>greet greet>reply'));
  await user.ok('POST', `/api/flows/${typed}/test`, { input: { from: alice.email } });
  // What was typed for one test, and then taken out again, is in what that test froze.
  const trial = await user.publish(oneStep(set('Hello')));
  const saveDraft = (flow) => user.ok('PUT', `/api/flows/${trial}`, flow);
  await saveDraft(oneStep(set(`Dear ${alice.name}`)));
  await user.ok('POST', `/api/flows/${trial}/test`, { input: {} });
  await saveDraft(oneStep(set('Hello')));
  await eventually(async () =>
    expect(await tablesWith(words)).toEqual(
      expect.arrayContaining([
        'approvals',
        'definitions',
        'flows',
        'run_events',
        'runs',
        'tool_drafts',
        'tool_versions',
      ]),
    ),
  );

  await user.ok('DELETE', '/api/customers/cus_48213');
  expect(await tablesWith(words)).toEqual([]);
  expect(found(bridle.onDisk(), words)).toEqual([]);
  expect(await tablesWith(['cus_48213'])).toEqual(['audit_log']);

  shop.requests.length = 0;
  expect(await user.read(ended.run)).toMatchObject({ status: 'succeeded', output: { gift: 'Tea' } });
  for (const run of [ended.run, pasted.run])
    for (const part of ['', '/flow', '/dependencies']) await elsewhere.ok('GET', `/api/runs/${run}${part}`);
  await elsewhere.decide((await user.approvals(waiting.run))[0], 'approve');
  await user.until(waiting.run, 'succeeded');
  for (const server of [user, elsewhere]) {
    expect((await server.call(direct, {}, as('cus_77120'))).body).toEqual({ gift: 'Tea' });
    expect((await server.call(typed)).body).toBe('Dear all');
  }
  const sent = {
    url: expect.stringMatching(/^\/gifts\?email=bob%40example.org.*&currency=EUR$/),
    headers: { 'x-org': 'org_7731_north' },
  };
  expect(shop.requests).toMatchObject([sent, sent, sent]);
  expect(shop.requests[0].headers.referer).toMatch(
    /^https:\/\/shop.example.com\/me\?email=erased%40erased.invalid&who=erased&/,
  );
  expect(found(JSON.stringify(shop.requests.map(({ headers }) => headers)), words)).toEqual([]);
  expect(await tablesWith(words)).toEqual([]);
  expect((await user.ok('POST', `/api/flows/${direct}/test-results`)).items).toMatchObject([{ passed: true }]);
  expect(await user.ok('GET', `/api/flows/${typed}`)).toMatchObject({ changed: false });
  expect(await user.ok('GET', '/api/tools/gifts/draft')).toMatchObject({ changed: false });
  expect((await user.ok('GET', '/api/tools/gifts/samples')).items.map(({ body }) => body)).toContainEqual({
    gift: 'Tea',
  });
});

test('a customer who is only in a paste is erased, and pasting them again is not mistaken for what was erased', async () => {
  const user = await emptyAccount(bridle);
  const shop = await startApi();
  const testAsPasted = async () => {
    await user.ok('POST', '/api/tools/orders/import', {
      curl: `curl '${shop.url}/customers/55/orders?email=carol%40example.com'`,
    });
    await user.ok('POST', '/api/tools/orders/test', { asImported: true });
    return shop.requests.at(-1).url;
  };
  const url = await testAsPasted();
  await user.ok('DELETE', '/api/customers/55');
  expect(await tablesWith(['carol'])).toEqual([]);
  expect((await user.request('DELETE', '/api/customers/55')).status).toBe(404);
  expect(await testAsPasted()).toBe(url);
});

test('another account, a longer address and the author’s own are left alone', async () => {
  const [user, other] = [await emptyAccount(bridle), await emptyAccount(bridle)];
  await user.ok('PUT', '/api/customers/7', {
    fields: { email: 'ann@example.net', work_email: user.email, last_name: 'Search' },
  });
  const kept = `Search 7 for joann@example.net, jo.ann@example.net, ann@example.net.au and ${user.email}`;
  const [own, others] = [await user.publish(oneStep(set(kept))), await other.publish(oneStep(set('ann@example.net')))];
  await user.ok('DELETE', '/api/customers/7');
  expect([(await user.call(own)).body, (await other.call(others)).body]).toEqual([kept, 'ann@example.net']);
});

test('what an author wrote into a flow or a tool stays, though the customer has the same value', async () => {
  const user = await emptyAccount(bridle);
  const shop = await startApi();
  const fields = {
    email: 'help@shop.test',
    phone: '+47 22 33 44 55',
    name: 'Acme Corp',
    city: 'New York',
    account_id: 'org_7731_north',
    order_number: 1250001,
    plan: 'Business',
  };
  await user.ok('PUT', '/api/customers/look_up', { fields });
  const curl = `curl '${shop.url}/orgs/org_7731_north/mail?to=help@shop.test&bcc=help@shop.test'`;
  const { parameters } = await user.ok('POST', '/api/tools/mail/import', { curl });
  const fixed = parameters.filter(({ name }) => name !== 'to').map(({ id }) => ({ id, class: 'fixed' }));
  await user.ok('PATCH', '/api/tools/mail', { description: 'Mails for Acme Corp.', parameters: fixed });
  await publishAsReleased(user, 'mail', {});
  await user.ok('PUT', '/api/customers/bob', { fields: { email: 'bob@example.org' } });
  const written = { text: 'Call +47 22 33 44 55 in New York about Business', most: 1250001 };
  const slug = await user.publish(
    flowOf(
      { look_up: set(written), mail: tool('mail', {}), reply: respond('{{ look_up }}') },
      'start>look_up look_up>mail mail>reply',
    ),
  );
  const { run } = await user.call(slug, {}, as('bob'));
  await user.ok('POST', `/api/flows/${slug}/tests`, { run, name: 'Bob' });
  const stored = () =>
    Promise.all([`/api/flows/${slug}`, `/api/flows/${slug}/tests`].map((path) => user.ok('GET', path)));
  const before = await stored();

  await user.ok('DELETE', '/api/customers/look_up');
  expect(await stored()).toEqual(before);
  expect((await user.call(slug, {}, as('bob'))).body).toEqual(written);
  expect(shop.requests.map(({ url }) => decodeURIComponent(url))).toEqual(
    Array(2).fill('/orgs/org_7731_north/mail?to=bob@example.org&bcc=help@shop.test'),
  );
});

test('a pin loses the customer, and an address in it still leads to the same host', async () => {
  const user = await emptyAccount(bridle);
  await user.ok('PUT', '/api/customers/acme-corp', { fields: { plan: 'Business' } });
  const pinned = { id: 'acme-corp', plan: 'Business', site: 'https://www.acme-corp.com/acme-corp' };
  const slug = await user.publish(oneStep({ ...set('Hello'), pinned }));
  await user.ok('DELETE', '/api/customers/acme-corp');
  expect((await user.ok('GET', `/api/flows/${slug}`)).flow.nodes.flatMap((node) => node.pinned ?? [])).toEqual([
    { id: 'erased', plan: 'Business', site: 'https://www.acme-corp.com/erased' },
  ]);
});

test('a run that waits sends what was proposed, and a customer’s id does not spoil a record', async () => {
  const user = await emptyAccount(bridle);
  const shop = await startApi();
  await user.ok('PUT', '/api/customers/run.ended', { fields: { email: 'erin@example.com' } });
  await user.ok('POST', '/api/tools/ping/import', { curl: `curl ${shop.url}/ping` });
  await publishAsReleased(user, 'ping', { referer: '/me?email=erin%40example.com' });
  const nodes = {
    ping: tool('ping', {}),
    ask: { kind: 'approval', config: { message: 'Go on?' } },
    send: tool('http_request', { url: `${shop.url}/{{ input.to }}` }),
  };
  const slug = await user.publish(flowOf(nodes, 'start>ping ping>ask ask:approved>send'));
  const [ended, waiting] = [await user.call(slug, { to: 'x' }), await user.call(slug, { to: 'erin@example.com' })];
  await user.decide((await user.approvals(ended.run))[0], 'approve');
  await user.until(ended.run, 'succeeded');

  await user.ok('DELETE', '/api/customers/run.ended');
  await user.decide((await user.approvals(waiting.run))[0], 'approve');
  await user.until(waiting.run, 'succeeded');
  expect(decodeURIComponent(shop.requests.at(-1).url)).toBe('/erin@example.com');
  expect(await user.read(ended.run)).toMatchObject({ status: 'succeeded' });
  expect(JSON.stringify(await user.read(waiting.run))).not.toContain('/me?email=erin');
});

test('another customer’s run that is under way ends well, and keeps nothing of the erased one', async () => {
  const user = await emptyAccount(bridle);
  const gate = Promise.withResolvers();
  const shop = await startApi(async (_, response) => json(response, { ok: await gate.promise }));
  await user.ok('PUT', '/api/customers/dora', { fields: { email: 'dora@example.com' } });
  await user.ok('POST', '/api/tools/ping/import', { curl: `curl ${shop.url}/ping` });
  await publishAsReleased(user, 'ping', { referer: '/me?email=dora%40example.com', 'x-page': '/dora%40example.com' });
  const flow = flowOf(
    { one: tool('ping', {}), two: tool('ping', {}), reply: respond('{{ two }}') },
    'start>one one>two two>reply',
  );
  const running = user.run(flow, {}, as('bob'));
  await eventually(() => expect(shop.requests).toHaveLength(1));
  const erasing = user.ok('DELETE', '/api/customers/dora');
  await eventually(async () => expect(await tablesWith(['dora@'])).toEqual([]));
  gate.resolve(true);
  await erasing;
  expect((await running).body).toEqual({ ok: true });
  expect(await tablesWith(['dora@'])).toEqual([]);
});

test('a repeat of an erased run’s call is told that the answer is gone', async () => {
  const user = await bridle.account();
  const slug = await user.publish(oneStep(set('An answer')));
  const call = () => user.request('POST', `/run/${slug}`, {}, { ...as('cus_gone'), 'idempotency-key': 'once' });
  expect((await call()).body).toBe('An answer');
  await user.ok('DELETE', '/api/customers/cus_gone');
  expect(await call()).toMatchObject({ status: 410, body: { code: 'run_removed' } });
});
