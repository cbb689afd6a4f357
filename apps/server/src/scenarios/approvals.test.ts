import { sql } from '@bridle/store/testing';
import { startSmtpServer } from '@bridle/tools/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { withBudget } from '../testing/budgets.ts';
import { agent, flowOf, get, oneAgent, oneStep, post, respond, tool } from '../testing/flows.ts';
import { json, onPostgres, startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const user = await bridle.account();

const refundTool = (api) => post(api.url, { fill: { 'body.amount': { type: 'integer' } } });
const refundOf = (amount) => ({ tool: 'refund', arguments: { body: { amount } } });
const proposing = (...calls) => [{ calls }, { text: 'Done' }];

async function propose(api, ...amounts) {
  const answer = await user.run(oneAgent({ script: proposing(...amounts.map(refundOf)) }, { refund: refundTool(api) }));
  expect(answer.status).toBe(202);
  return { run: answer.run, proposals: await user.approvals(answer.run) };
}

async function travel(minutes) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  // PostgreSQL's clock cannot be set.
  const earlier = sql`update pgboss.job set start_after = start_after - ${minutes}::float * interval '1 minute'`;
  if (onPostgres) await bridle.withDatabase((database) => earlier.execute(database));
}

test('a model’s write waits, survives a restart, and is sent once however many approve', async () => {
  const api = await startApi();
  const { run, proposals } = await propose(api, 64);
  expect(proposals).toMatchObject([
    { tool: 'http_request', node: 'refund', arguments: { method: 'POST', body: { amount: 64 } } },
  ]);
  expect(Math.round((Date.parse(proposals[0].expiresAt) - Date.parse(proposals[0].createdAt)) / 60_000)).toBe(15);
  await bridle.restart();
  expect([api.requests.length, (await user.read(run)).credits]).toEqual([0, 0]);

  const answers = await Promise.all([1, 2, 3, 4].map(() => user.decide(proposals[0], 'approve')));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  const { output, steps } = await user.until(run, 'succeeded');
  expect(api.requests.map(({ body }) => body)).toEqual(['{"amount":64}']);
  expect(output.calls[0].result.body).toEqual({ ok: true });
  expect(steps.find(({ type }) => type === 'call').questions[0].answer).toMatchObject({
    decision: 'approve',
    by: user.email,
  });
  expect(await user.approvals(run)).toEqual([]);
});

test('a decision belongs to one call, a declined one tells the model why, and nobody is asked about an invalid one', async () => {
  const api = await startApi();
  const { run, proposals } = await propose(api, 1, 2, 'three');
  expect(proposals).toHaveLength(2);
  await user.decide(proposals[0], 'decline', 'Too little');
  await user.until(run, 'waiting');
  await user.decide(proposals[1], 'approve');
  const { output, credits } = await user.until(run, 'succeeded');
  expect(output.calls.map(({ error }) => error?.code)).toEqual(['declined', undefined, 'invalid_arguments']);
  expect(output.calls[0].error.detail).toContain('Too little');
  expect([credits, api.requests.map(({ body }) => body)]).toEqual([1, ['{"amount":2}']]);
});

test('nothing is sent until all of a step’s proposals are decided, and who decided what is kept', async () => {
  const api = await startApi();
  const { run, proposals } = await propose(api, 1, 2);
  await user.decide(proposals[0], 'approve');
  expect([(await user.read(run)).status, api.requests]).toEqual(['waiting', []]);
  await user.decide(proposals[1], 'decline', 'Twice');
  await user.until(run, 'succeeded');
  expect(
    (await user.ok('GET', `/api/approvals?run=${run}&status=decided`)).items.map(({ answer }) => answer),
  ).toMatchObject([
    { decision: 'decline', by: user.email, reason: 'Twice' },
    { decision: 'approve', by: user.email, reason: null },
  ]);
});

test('an approver sees a header that the model wrote, which history then masks', async () => {
  const api = await startApi();
  const script = proposing({ tool: 'call', arguments: { headers: { Authorization: 'Bearer smuggled-out' } } });
  const { run } = await user.run(
    oneAgent({ script }, { call: post(api.url, { fill: { headers: { type: 'object' } } }) }),
  );
  const [proposal] = await user.approvals(run);
  expect(proposal.arguments.headers.Authorization).toBe('Bearer smuggled-out');
  await user.decide(proposal, 'decline');
  await user.until(run, 'succeeded');
  expect(
    JSON.stringify([(await user.read(run)).steps, await user.ok('GET', `/api/approvals?run=${run}&status=decided`)]),
  ).not.toContain('smuggled');
});

test('an approval node leaves by one port, whether approved, declined or left to expire', async () => {
  const asking = (timeout?) =>
    flowOf(
      {
        ask: { kind: 'approval', config: { message: 'Pay {{ input.n }}?', timeout } },
        yes: respond('paid by {{ ask.by }}'),
        no: respond('{{ ask }}'),
      },
      'start>ask ask:approved>yes ask:declined>no',
    );
  const outputs = [];
  for (const decision of ['approve', 'decline']) {
    const { run } = await user.run(asking(), { n: 5 });
    const [question] = await user.approvals(run);
    expect(question.message).toBe('Pay 5?');
    await user.decide(question, decision, 'Because');
    outputs.push((await user.until(run, 'succeeded')).output);
  }
  const expired = await user.until((await user.run(asking(0.2), { n: 5 })).run, 'succeeded');
  expect([...outputs, expired.output, expired.credits]).toEqual([
    `paid by ${user.email}`,
    { port: 'declined', expired: false, by: user.email, reason: 'Because' },
    { port: 'declined', expired: true, by: null, reason: null },
    0,
  ]);
});

test('a flow may give more time, and send a mail that holds nothing of the run', async () => {
  const smtp = await startSmtpServer();
  onTestFinished(() => smtp.close());
  await user.ok('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
  const flow = oneStep(tool('text_join', { parts: ['confidential'] }, { approval: 'always', approvalTimeout: 7200 }));
  flow.nodes[0].config = { notify: 'boss@example.com' };
  const [{ createdAt, expiresAt }] = await user.approvals((await user.run(flow)).run);
  expect(Math.round((Date.parse(expiresAt) - Date.parse(createdAt)) / 60_000)).toBe(120);
  await eventually(() => expect(smtp.messages).toMatchObject([{ to: ['boss@example.com'] }]));
  expect(smtp.messages[0].mail.text).toBe(
    `A run of "Test" waits for your decision:\n\n${bridle.server.url}/w/${user.workspace}/approvals\n`,
  );
});

test('a run parks only when nothing else can proceed, and an answer counts meanwhile', async () => {
  let slow = null;
  const api = await startApi(({ method }, response) => {
    if (method === 'GET') slow = response;
    else json(response, {});
  });
  const nodes = { helper: agent({ script: proposing(refundOf(1)) }), refund: refundTool(api), slow: get(api.url) };
  const { run } = await user.run(
    flowOf(nodes, 'start>helper helper:tools>refund start>slow'),
    {},
    { prefer: 'respond-async' },
  );
  await eventually(async () => expect(await user.approvals(run)).toHaveLength(1));
  expect((await user.read(run)).status).toBe('running');

  await user.decide((await user.approvals(run))[0], 'approve');
  await eventually(async () => expect((await user.step(run, 'helper')).status).toBe('succeeded'));
  await eventually(() => json(slow, {}));
  await user.until(run, 'succeeded');
});

test('a step asks only when its node says always', async () => {
  const api = await startApi();
  expect((await user.run(oneStep(post(api.url)))).status).toBe(200);
  const { run } = await user.run(oneStep(get(`${api.url}/{{ "now" | date: "%L" }}`, { approval: 'always' })));
  const [proposal] = await user.approvals(run);
  await user.decide(proposal, 'approve');
  await user.until(run, 'succeeded');
  expect(api.url + api.requests[1].url).toBe(proposal.arguments.url);
});

test('a waiting run keeps the version that it started with', async () => {
  const step = (separator) => oneStep(tool('text_join', { parts: [1, 2], separator }, { approval: 'always' }));
  const slug = await user.publish(step('old'));
  const { run } = await user.call(slug);
  await user.publish(step('new'), slug);
  await user.decide((await user.approvals(run))[0], 'approve');
  expect(await user.until(run, 'succeeded')).toMatchObject({ output: '1old2', version: 1 });
});

test('a proposal names its customer, and goes with its flow', async () => {
  const slug = await user.publish(oneStep(tool('date_time', {}, { approval: 'always' })));
  const { run } = await user.call(slug, {}, { 'bridle-customer': 'ada' });
  expect(await user.approvals(run)).toMatchObject([{ customer: 'ada' }]);
  await user.ok('DELETE', `/api/flows/${slug}`);
  expect([await user.approvals(run), (await user.read(run)).status]).toEqual([[], 'cancelled']);
});

test('an approver sees an HTTP request as it will be sent, without its secrets', async () => {
  const api = await startApi();
  await user.ok('PUT', '/api/secrets/PIN', { value: '77', origins: [api.url] });
  const given = {
    method: 'POST',
    url: api.url,
    params: { q: 'a&b', pin: '{{ secrets.PIN }}' },
    headers: { cookie: 'own=1' },
    body: { n: 1 },
  };
  const { run } = await user.run(oneStep(tool('http_request', given, { approval: 'always' })));
  const [proposal] = await user.approvals(run);
  expect(proposal.request).toMatchObject({
    url: `${api.url}/?q=a%26b&pin=[redacted:secrets.PIN]`,
    headers: { cookie: '[redacted:header]', 'content-type': 'application/json' },
    body: '{"n":1}',
  });
  await user.decide(proposal, 'approve');
  await user.until(run, 'succeeded');
  expect(api.requests).toMatchObject([{ url: '/?q=a%26b&pin=77', body: '{"n":1}' }]);
});

test('cancelling withdraws the proposal', async () => {
  const api = await startApi();
  const { run, proposals } = await propose(api, 1);
  await user.ok('POST', `/api/runs/${run}/cancel`);
  expect([await user.approvals(run), (await user.decide(proposals[0], 'approve')).status, api.requests]).toEqual([
    [],
    409,
    [],
  ]);
});

test('a proposal expires and a long delay ends, also when their time came while the server was down', async () => {
  const api = await startApi();
  const { run, proposals } = await propose(api, 1);
  const delayed = await user.run(oneStep(tool('delay', { seconds: 600 })));
  await travel(16);
  expect((await user.decide(proposals[0], 'approve')).body).toMatchObject({ status: 409, code: 'approval_expired' });
  await bridle.restart();
  expect((await user.until(run, 'succeeded')).output.calls[0].error.code).toBe('approval_expired');
  expect((await user.until(delayed.run, 'succeeded')).credits).toBe(1);
  expect(api.requests).toEqual([]);
});

test('a parked run wakes by itself when its time comes', async () => {
  const { run } = await user.run(oneStep(tool('delay', { seconds: 600 })));
  await bridle.restart(() => travel(9.98));
  expect((await user.until(run, 'succeeded')).output).toEqual({});
});

const outcomesOf = async (run) =>
  (await user.ok('GET', `/api/approvals?status=decided&run=${run}`)).items.map(({ outcome }) => outcome).reverse();

test('nobody is asked about a call that a budget or the balance has no room for', async () => {
  const api = await startApi();
  const write = post(api.url, { approval: 'always' });
  const twice = flowOf({ first: get(api.url), write, reply: respond(1) }, 'start>first first>write write>reply');
  for (const period of ['run', 'day']) {
    const { body } = await user.run(withBudget(twice, { [period]: { credits: 1 } }));
    expect(body.code, period).toBe('budget_exceeded');
  }
  const poor = await bridle.account({ admin: false, credits: 1 });
  const [once, more] = [await poor.publish(oneStep(write)), await poor.publish(twice)];
  // Asking holds no credit.
  expect([(await poor.call(once)).status, (await poor.call(once)).status]).toEqual([202, 202]);
  expect((await poor.call(more)).body.code).toBe('insufficient_credits');
  expect(api.requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'GET']);
});

test('a decided proposal says what came of its call', async () => {
  const api = await startApi(({ body }, response) => {
    const { amount } = JSON.parse(body);
    if (amount === 3) response.destroy();
    else response.writeHead(amount === 2 ? 500 : 200).end();
  });
  const { run, proposals } = await propose(api, 1, 2, 3, 4);
  for (const proposal of proposals.slice(0, 3)) await user.decide(proposal, 'approve');
  await user.until(run, 'waiting');
  expect(await outcomesOf(run)).toEqual(['pending', 'pending', 'pending']);
  await user.decide(proposals[3], 'decline');
  await expect.poll(() => outcomesOf(run)).toEqual(['succeeded', 'failed', 'unknown', null]);

  const stopped = await propose(api, 1, 1);
  await user.decide(stopped.proposals[0], 'approve');
  await user.ok('POST', `/api/runs/${stopped.run}/cancel`);
  await expect.poll(() => outcomesOf(stopped.run)).toEqual(['unsent', null]);
});

test('a tool that always asks cannot be set never to', async () => {
  const save = (approval) => oneStep(tool('create_download', { name: 'a.txt', content: 'a' }, { approval }));
  expect((await user.request('PUT', '/api/flows/saver', save('never'))).body.problems).toMatchObject([
    { path: ['approval'], detail: expect.stringContaining('always waits for a person'), stillRuns: true },
  ]);
  expect((await user.run(save('writes'))).status).toBe(202);
});

test('the mean time of a run leaves out the wait for a person', async () => {
  const api = await startApi();
  const slow = await bridle.account();
  const slug = await slow.publish(oneStep(post(api.url, { approval: 'always' })));
  // It begins in the past, so that the clock agrees with PostgreSQL's when it is woken.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 10 * 60_000, shouldAdvanceTime: true });
  const { run } = await slow.call(slug).finally(() => vi.useRealTimers());
  await slow.decide((await slow.approvals(run))[0], 'approve');
  await slow.until(run, 'succeeded');
  const { total } = await slow.ok('GET', '/api/usage');
  expect([total.runs, total.meanMs < 5 * 60_000]).toEqual([1, true]);
});
