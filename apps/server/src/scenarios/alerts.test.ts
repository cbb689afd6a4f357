import { openDatabase } from '@bridle/store';
import { startSmtpServer } from '@bridle/tools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { get, oneAgent, oneStep, post, set, tool } from '../testing/flows.ts';
import { json, startApi, startBridle } from '../testing/harness.ts';
import { timeTravel } from '../testing/time-travel.ts';

const travel = timeTravel();
const bridle = await startBridle();
const user = await bridle.account();

const fails = set('{{ run.id | parse_json }}');
const recipientsOf = async (slug) => (await user.ok('GET', `/api/flows/${slug}/alerts`)).items;
const runsOf = async (slug) => (await user.ok('GET', `/api/runs?flow=${slug}`)).items;
const subjectsIn = (smtp) => smtp.messages.map(({ mail }) => mail.subject);

function alerting(alerts, step = fails, more = {}) {
  const flow = oneStep(step);
  flow.nodes[0].config = { alerts, ...more };
  return flow;
}

async function mailServer(options = {}) {
  const smtp = await startSmtpServer(options);
  onTestFinished(() => smtp.close());
  await user.ok('PUT', '/api/mail', { url: smtp.url, from: 'bridle@example.com' });
  return smtp;
}

test('a failed run is mailed by itself, with a link and none of its data; a test and a success are not', async () => {
  const smtp = await mailServer();
  const api = await startApi(({ url }, response) => json(response, { said: url }, url.includes('private') ? 404 : 200));
  const slug = await user.publish(alerting({ mail: 'one@example.com' }, get(`${api.url}/{{ input.path }}`)));
  await user.call(slug, { path: 'fine' });
  await user.until((await user.ok('POST', `/api/flows/${slug}/test`, { input: { path: 'private' } })).id, 'failed');
  const { run, body } = await user.call(slug, { path: 'private' });
  await eventually(() => expect(smtp.messages).toMatchObject([{ to: ['one@example.com'] }]));
  const { subject, text } = smtp.messages[0].mail;
  expect([subject, text.replace(/[\d-]{10} [\d:]{8}/, 'TIME')]).toEqual([
    'Bridle: A run failed in "Test"',
    `A run failed in "Test".\n\n- TIME UTC: ${body.code} at the node "step"\n  ${bridle.server.url}/w/${user.workspace}/flows/${slug}/runs/${run}\n`,
  ]);
});

test('a burst from any number of flows is one mail, and steady trouble is mailed less and less often', async () => {
  const smtp = await mailServer();
  const first = await user.publish(alerting({ mail: 'burst@example.com' }));
  const second = await user.publish({ ...alerting({ mail: 'burst@example.com' }), name: 'Other' });
  await user.call(first);
  await travel.look();
  await Promise.all(Array.from({ length: 70 }, (_, index) => user.call(index < 67 ? first : second)));
  await travel.by(20);
  expect([smtp.messages.length, (await recipientsOf(first))[0].pending]).toEqual([1, 67]);
  await travel.by(41);
  expect(smtp.messages).toHaveLength(2);
  expect(smtp.messages[1].mail.text).toMatch(/67 runs failed in "Test".\n\n(- .*\n.*\n){20}- and 47 more/);
  expect(smtp.messages[1].mail.text).toMatch(/3 runs failed in "Other"/);

  const counts = [];
  for (const seconds of [61, 61, 7200, 61]) {
    await user.call(second);
    await travel.by(seconds);
    counts.push(smtp.messages.length);
  }
  expect(counts).toEqual([2, 3, 4, 5]);
});

test('an alert outlives a refusing mail server, a hanging one and a restart', async () => {
  await mailServer({ rejects: ['kept@example.com'] });
  const slug = await user.publish(alerting({ mail: 'kept@example.com' }));
  const { run } = await user.call(slug);
  await travel.look();
  expect(await recipientsOf(slug)).toMatchObject([{ pending: 1, failure: expect.stringContaining('No such user') }]);

  const hanging = await mailServer({ afterData: 'hang' });
  void travel.by(61);
  await eventually(() => expect(hanging.messages).toHaveLength(1));
  const smtp = await mailServer();
  await bridle.restart();
  await eventually(async () => expect(await recipientsOf(slug)).toMatchObject([{ pending: 0, failure: null }]));
  expect(smtp.messages).toMatchObject([{ mail: { text: expect.stringContaining(run) } }]);
});

test('an alert is tried for three days from its first attempt, and then dropped', async () => {
  await user.ok('DELETE', '/api/mail');
  const triggers = [{ kind: 'schedule', id: 'yearly', enabled: true, cron: '@yearly', timezone: 'UTC' }];
  travel.set('2030-12-31T12:00Z');
  const slug = await user.publish(alerting({ mail: 'nobody@example.com' }, set(1), { triggers }));
  await travel.to('2031-01-20T12:00Z');
  await travel.look();
  const failure = expect.stringContaining('No mail server');
  await travel.to('2031-01-23T11:00Z');
  expect(await recipientsOf(slug)).toMatchObject([{ pending: 1, failure }]);
  await travel.to('2031-01-23T13:00Z');
  expect(await recipientsOf(slug)).toMatchObject([{ pending: 0, failure, lastToldAt: null }]);
  await user.ok('DELETE', `/api/flows/${slug}`);
});

test('a crash after an alert has started its run starts no second one', async () => {
  const handler = await user.publish(oneStep(set(1)));
  const slug = await user.publish(alerting({ flow: handler }));
  await user.call(slug);
  await travel.look();
  await bridle.restart(async () => {
    const database = await openDatabase(bridle.place);
    await database
      .updateTable('alerts')
      .set({ pending: 1, claimed: 1, told: 0 })
      .where('target', '=', handler)
      .where('told', '=', 1)
      .execute();
    await database.destroy();
  });
  const { run } = await user.call(slug);
  await travel.by(61);
  expect([(await runsOf(handler)).length, (await recipientsOf(slug))[0].pending]).toEqual([1, 1]);
  await travel.by(61);
  expect((await user.read((await runsOf(handler))[0].id)).input).toMatchObject({ count: 1, events: [{ run }] });
});

test('an unknown outcome and a missed schedule are told, once to one who is also notified', async () => {
  const smtp = await mailServer();
  const api = await startApi((_request, response) => response.destroy());
  const triggers = [{ kind: 'schedule', id: 'nightly', enabled: true, cron: '0 3 * * *', timezone: 'UTC' }];
  travel.set('2031-05-01T12:00Z');
  const slug = await user.publish(
    alerting({ mail: 'both@example.com' }, post(api.url), { triggers, notify: 'both@example.com' }),
  );
  await user.call(slug);
  await travel.look();
  await travel.to('2031-05-03T12:00Z');
  // The miss asks for a look by PostgreSQL's clock, which cannot be set.
  await travel.look();
  await eventually(() => expect(smtp.messages).toHaveLength(2));
  expect(subjectsIn(smtp)).toEqual([
    'Bridle: A call’s outcome is unknown in "Test"',
    'Bridle: 2 scheduled runs were missed in "Test"',
  ]);
  expect(smtp.messages[1].mail.text).toContain(
    'From 2031-05-02 03:00:00 UTC: "nightly", as the server was not running',
  );
  await user.ok('DELETE', `/api/flows/${slug}`);
});

test('an alerted flow is told what failed, without a secret, and nothing of a customer’s run', async () => {
  const api = await startApi(({ headers }, response) => json(response, headers.authorization, 400));
  await user.ok('PUT', '/api/secrets/TOKEN', { value: 'a-very-secret-token', origins: [api.url] });
  const handler = await user.publish(oneStep(set('{{ input }}')));
  const call = tool('http_request', { url: api.url, headers: { authorization: '{{ secrets.TOKEN }}' } });
  const slug = await user.publish(alerting({ flow: handler }, call));
  const { run, body } = await user.call(slug);
  await travel.look();
  await user.call(slug, {}, { 'bridle-customer': 'ann' });
  await travel.by(61);
  const [later, first] = await Array.fromAsync(await runsOf(handler), ({ id }) => user.until(id, 'succeeded'));
  const url = `${bridle.server.url}/w/${user.workspace}/flows/${slug}/runs/${run}`;
  expect(first).toMatchObject({ trigger: 'alert', customer: null });
  expect(first.output).toMatchObject({
    message: `A run failed in "Test": ${url}`,
    kind: 'run_failed',
    flow: slug,
    count: 1,
    events: [{ run, url, node: 'step', code: body.code, detail: body.detail.slice(0, 120) }],
  });
  expect(JSON.stringify(first)).not.toContain('a-very-secret-token');
  expect(later.output.events).toMatchObject([{ code: body.code, detail: null }]);
  expect((await user.request('DELETE', `/api/flows/${handler}`)).body.code).toBe('flow_in_use');
});

test('flows that alert each other stop after one step, and the second failure is mailed', async () => {
  const smtp = await mailServer();
  const { problems } = await user.ok('PUT', '/api/flows/ping', alerting({ flow: 'pong' }));
  expect(problems).toMatchObject([{ severity: 'warning', detail: 'There is no published flow "pong" to alert.' }]);
  await user.publish(alerting({ flow: 'pong' }), 'ping');
  await user.call('ping');
  await travel.look();
  expect(await recipientsOf('ping')).toMatchObject([{ pending: 1, failure: expect.stringContaining('pong') }]);

  await user.publish(alerting({ flow: 'ping', mail: 'loop@example.com' }), 'pong');
  await travel.by(61);
  await eventually(() => expect(smtp.messages).toMatchObject([{ to: ['loop@example.com'] }]));
  await travel.by(3600);
  expect([(await runsOf('ping')).length, (await runsOf('pong')).length, smtp.messages.length]).toEqual([1, 1, 1]);
});

test('the scan takes what an alerted flow is told for a stranger’s text', async () => {
  const writer = tool('http_request', { method: 'POST' }, { approval: 'never' });
  await user.ok(
    'PUT',
    '/api/flows/mender',
    oneAgent({ prompt: '{{ input.events[0].detail }}', script: [{ text: 'Done' }] }, { writer }),
  );
  const { body } = await user.request('POST', '/api/flows/mender/publish', {});
  expect(body.findings).toContainEqual(
    expect.objectContaining({ category: 'EXCESSIVE_AGENCY', nodes: ['start', 'helper', 'writer'] }),
  );
});

test('a flow that would refuse every alert is caught from both ends, and a failed alert run is shown', async () => {
  const refusal = async (slug, flow) => {
    await user.ok('PUT', `/api/flows/${slug}`, flow);
    return (await user.request('POST', `/api/flows/${slug}/publish`, {})).body.detail;
  };
  await user.publish(oneStep(set('{{ input.order }}')), 'pager');
  expect(await refusal('watched', alerting({ flow: 'pager' }))).toBe(
    '"watched" alerts "pager", which would refuse every alert: input.order is required: "step" reads it.',
  );
  await user.publish(oneStep(set('{{ input.message | parse_json }}')), 'pager');
  await user.ok('POST', '/api/flows/watched/publish');
  const strict = alerting(undefined, set(1), { input: { type: 'object', required: ['ticket'] } });
  expect(await refusal('pager', strict)).toContain('input.ticket is required');

  await user.call('watched');
  await travel.look();
  const { id, error } = await user.until((await runsOf('pager'))[0].id, 'failed');
  expect(await recipientsOf('watched')).toMatchObject([{ failedRun: { id, detail: error.detail.slice(0, 120) } }]);
});
