import { runList } from '@bridle/store/testing';
import { expect, test } from 'vitest';
import { get, oneAgent, oneStep, post, set, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const listed = async (query) => (await user.ok('GET', `/api/runs?${new URLSearchParams(query)}`)).items;
const ids = async (query) => (await listed(query)).map(({ id }) => id);

test('a failed run is found by its input and by the API’s error, as plain text, until it is erased', async () => {
  const api = await startApi(({ headers }, response) =>
    json(response, { error: { message: 'Card declined', code: 'E_4021' }, echo: Object.values(headers) }, 402),
  );
  await user.ok('PUT', '/api/secrets/SHOP', { value: 'the-secret-0123456789', origins: [api.url] });
  await user.ok('PUT', '/api/customers/cus_1', { fields: { email: 'ann@example.com' } });
  const headers = { 'x-shop': '{{ secrets.SHOP }}', 'x-who': '{{ customer.email }}' };
  const flow = await user.publish(oneStep(tool('http_request', { url: api.url, headers })));
  const input = {
    message: 'Long. '.repeat(1000),
    order: { id: 'ORD-9041', lines: [{ sku: 771204, note: "100% o'k\\ \0" }] },
    url: 'https://me:hunter2@shop.example/cart',
    headers: { authorization: 'Bearer typed-in' },
  };
  const { run } = await user.call(flow, input, { 'bridle-customer': 'cus_1' });
  expect(await listed({ flow })).toMatchObject([
    { summary: `${api.url} answered 402 Payment Required.\nCard declined` },
  ]);

  const words = ['ord-9041', '771204', "0% o'k\\", 'shop.example/cart', 'long. long', 'card declined', 'E_4021'];
  for (const q of words) expect(await ids({ flow, q }), q).toEqual([run]);
  for (const q of ['ORD_9041', 'ORD%41', 'the-secret', 'ann@example', 'hunter2', 'typed-in'])
    expect(await ids({ flow, q }), q).toEqual([]);

  await user.ok('DELETE', '/api/customers/cus_1');
  for (const q of words) expect(await ids({ flow, q }), q).toEqual([]);
});

test('a run that got past a failed call is found by that error, and no summary shows a password', async () => {
  const api = await startApi((_, response) => json(response, { message: 'Out of stock' }, 404));
  const script = [{ calls: [{ tool: 'look', arguments: {} }] }, { text: 'Sorry' }];
  const input = { url: 'https://me:hunter2@shop.example' };
  const { run } = await user.run(oneAgent({ script }, { look: get(api.url) }), input);
  expect(await listed({ q: 'out of stock' })).toMatchObject([
    { id: run, status: 'succeeded', summary: 'https://[redacted:header]@shop.example' },
  ]);
});

test('history ends at a time, leaves replays out when asked, and names a run’s retry', async () => {
  const flow = await user.publish(oneStep(set('{{ input.message }}')));
  const { run } = await user.call(flow, {});
  const { startedAt } = await user.read(run);
  expect(await ids({ flow, until: startedAt })).toEqual([]);
  for (const until of [new Date(Date.parse(startedAt) + 1).toISOString(), '9999-12-31T00:00:00Z'])
    expect(await ids({ flow, until })).toEqual([run]);

  const replay = await user.until((await user.ok('POST', `/api/runs/${run}/replay`, {})).id, 'failed');
  expect(await ids({ flow })).toEqual([replay.id, run]);
  expect(await ids({ flow, replays: false })).toEqual([run]);
  expect(await ids({ flow, status: 'failed' })).toEqual([run]);
  expect(await ids({ flow, status: 'failed', replays: true })).toEqual([replay.id, run]);
  expect(await ids({ q: replay.id, replays: false })).toEqual([replay.id]);
  expect(await user.ok('GET', `/api/run-counts?flow=${flow}&replays=false`)).toMatchObject({ all: 1, failed: 1 });

  const tries = await Promise.all([1, 2].map(() => user.request('POST', `/api/runs/${run}/retry`)));
  const started = tries.filter(({ status }) => status < 300).map(({ body }) => body.id);
  expect((await listed({ flow })).map(({ retriedAs }) => retriedAs)).toEqual([null, null, ...started]);
});

test('a proposal says which values the model chose, and forgets that with its customer', async () => {
  const api = await startApi();
  const fill = { 'params.order': { type: 'string' } };
  const refund = tool('http_request', { method: 'POST', url: api.url, params: { currency: 'EUR' } }, { fill });
  const script = [{ calls: [{ tool: 'refund', arguments: { params: { order: 'ORD-7' } } }] }, { text: 'Done' }];
  const { run } = await user.run(oneAgent({ script }, { refund }), {}, { 'bridle-customer': 'cus_2' });
  expect(await user.approvals(run)).toMatchObject([{ filled: [['params', 'order']], isErased: false }]);
  const step = await user.run(oneStep(post(api.url, { approval: 'always' })));
  expect(await user.approvals(step.run)).toMatchObject([{ filled: null }]);

  await user.ok('DELETE', '/api/customers/cus_2');
  const { items } = await user.ok('GET', `/api/approvals?status=decided&run=${run}`);
  expect(items).toMatchObject([{ filled: null, isErased: true }]);
});

test('an upgrade gives stored runs what the journal would have written', async () => {
  const waited = await user.run(oneStep(tool('date_time', {}, { approval: 'always' })));
  await user.decide((await user.approvals(waited.run))[0], 'approve');
  await user.until(waited.run, 'succeeded');
  const stored = () =>
    bridle.withDatabase(async (database) => [
      await database.selectFrom('runs').selectAll().orderBy('id').execute(),
      await database.selectFrom('approvals').selectAll().orderBy('id').execute(),
    ]);
  const written = await stored();
  await bridle.withDatabase(async (database) => {
    for (const column of ['waited', 'parked_at', 'search_text'])
      await database.schema.alterTable('runs').dropColumn(column).execute();
    await database.schema.alterTable('approvals').dropColumn('filled').execute();
    await runList(database);
  });
  expect(await stored()).toEqual(written);
});
