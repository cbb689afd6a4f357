import { readFileSync } from 'node:fs';
import { startServer } from '@bridle/egress/testing';
import { startSmtpServer } from '@bridle/tools/testing';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectModel, json, startApi, startBridle } from '../testing/harness.ts';

const web = await startServer(({ url }, response) => {
  if (url.startsWith('/search')) return json(response, { web: { results: [{ title: 'WAL', url: `${web.url}/wal` }] } });
  response.writeHead(url === '/wal' ? 200 : 404, { 'content-type': 'text/html' });
  response.end('<title>WAL</title><p>Readers do not block writers.</p>');
});
afterAll(web.close);
const bridle = await startBridle({ BRAVE_API_KEY: 'brave-test-key', BRAVE_API_URL: `${web.url}/search` });
const user = await bridle.account();

const example = (name) => readFileSync(new URL(`../../../../examples/${name}.json`, import.meta.url), 'utf8');

test('the examples of a new account run with no key and no network', async () => {
  const agent = await user.call('delivery-agent', { message: 'When?' });
  expect(agent.body.answer).toMatch(/^Your desk lamp \(ORD-20417\) should arrive on \w+day \d+ \w+\.$/);
  expect((await user.read(agent.run)).creditsByNode).toEqual({ get_order: 1, delivery_day: 1 });
  expect((await user.call('ticket-triage', { message: 'REFUND me' })).body.queue).toBe('billing');
  expect((await user.call('ticket-triage', { message: 'Hello' })).body.queue).toBe('general');
  const order = JSON.stringify({
    items: [
      { name: 'a', price: 1 },
      { name: 'b', price: 2 },
    ],
  });
  expect((await user.call('order-summary', { order })).body).toEqual({ items: 'a, b', total: 3 });
  expect((await user.call('order-summary', { order: '{' })).status).toBe(400);
  for (const slug of ['delivery-agent', 'ticket-triage', 'order-summary']) {
    expect((await user.ok('GET', `/api/flows/${slug}`)).problems).toEqual([]);
    // An account is made with no server at hand, so its examples are published unchecked.
    await user.ok('POST', `/api/flows/${slug}/publish`);
  }
});

test('the digest pages through the issues, mails them as text, and next asks only for what changed', async () => {
  const all = Array.from({ length: 230 }, (_, number) => ({
    number,
    title: `<b>Issue ${number}</b>`,
    html_url: `https://github.example/${number}`,
    ...(number % 10 === 0 && { pull_request: { url: 'pr' } }),
  }));
  const github = await startApi(({ url }, response) => {
    const query = new URL(url, github.url).searchParams;
    const [page, size] = [Number(query.get('page')), Number(query.get('per_page'))];
    json(response, query.has('since') ? [] : all.slice((page - 1) * size, page * size));
  });
  const smtp = await startSmtpServer();
  onTestFinished(() => smtp.close());
  await user.ok('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
  const local = example('issue-digest')
    .replace('https://api.github.com', github.url)
    .replace('api.github.com', github.host);
  const slug = await user.publish(JSON.parse(local));

  const first = await user.call(slug, { repository: 'acme/shop' });
  expect(first.body).toEqual({ issues: 207 });
  expect((await user.read(first.run)).creditsByNode).toEqual({ page: 3, mail: 1 });
  expect(github.requests[2].url).toBe('/repos/acme/shop/issues?per_page=100&page=3');
  const [{ to, mail }] = smtp.messages;
  expect([to, mail.subject]).toEqual([['you@example.com'], 'acme/shop: 207 changed']);
  expect(mail.html).toContain('#229</a> &lt;b&gt;Issue 229&lt;/b&gt;');

  expect([(await user.call(slug, { repository: 'acme/shop' })).body, smtp.messages.length]).toEqual([{ issues: 0 }, 1]);
});

test('the research agent cites what it read, and what it did not is set apart', async () => {
  const [real, gone, invented] = ['wal', 'gone', 'invented'].map((page) => `${web.url}/${page}`);
  const turns = [
    { calls: [{ name: 'search', arguments: { query: 'sqlite wal' } }] },
    { calls: [real, gone].map((url) => ({ name: 'read', arguments: { url } })) },
    { text: JSON.stringify({ answer: 'Readers do not block writers.', sources: [real, gone, invented] }) },
  ];
  const model = await connectModel(user, (_request, index) => turns[index]);
  const flow = JSON.parse(
    example('research-agent').replace('openai/gpt-5', 'fake/fake-model').replace('arxiv.org', web.host),
  );
  expect((await user.run(flow, { message: 'WAL?' })).body).toEqual({
    answer: 'Readers do not block writers.',
    sources: [real],
    unread: [gone, invented],
  });
  expect(model.requests[1].results[0]).toContain(real);
  expect(model.requests[2].results.join()).toContain('Readers do not block');
});
