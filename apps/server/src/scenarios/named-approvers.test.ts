import { expect, test } from 'vitest';
import { oneStep, post, set, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';
import { callTo, reviewTool } from '../testing/own-tools.ts';
import { teamOf } from '../testing/teams.ts';

const bridle = await startBridle();
const asking = oneStep(tool('date_time', {}, { approval: 'always' }));
const name = (owner, slug, ...users) =>
  owner.ok('PUT', `/api/flows/${slug}/approvers`, { approvers: users.map(({ email }) => email) });
const waitingFor = async (user) => (await user.ok('GET', '/api/approvals')).items.map(({ run }) => run);

test('only they and owners decide, also in a test run and when another flow calls theirs', async () => {
  const [owner, editor, named, other] = await teamOf(bridle, 'editor', 'approver', 'approver');
  await name(owner, await owner.publish(asking, 'refund'), named);
  await editor.publish(oneStep(callTo('refund')), 'middle');
  await name(owner, await editor.publish(oneStep(callTo('middle')), 'outer'), editor);
  const runs = await Array.fromAsync(['refund', 'middle', 'outer'], async (slug) => (await editor.call(slug)).run);
  runs.push((await editor.until((await editor.ok('POST', '/api/flows/refund/test', {})).id, 'waiting')).id);

  expect(await Promise.all([owner, named, editor, other].map(waitingFor))).toEqual([runs, runs, [], []]);
  for (const run of runs) {
    const [proposal] = await owner.approvals(run);
    const { status, body } = await editor.decide(proposal, 'approve');
    expect([status, body.detail]).toEqual([403, expect.stringContaining('names its approvers')]);
    expect((await other.decide(proposal, 'approve')).status).toBe(404);
    await named.decide(proposal, 'approve');
    await owner.until(run, 'succeeded');
  }
  expect((await editor.ok('GET', '/api/approvals?status=decided')).total).toBe(4);

  await name(owner, 'refund', editor);
  const { run } = await editor.call('refund');
  expect((await editor.decide((await editor.approvals(run))[0], 'approve')).status).toBe(200);
});

test('an editor does not send their flow’s write again', async () => {
  const [owner, editor, named] = await teamOf(bridle, 'editor', 'approver');
  const api = await startApi((_request, response) => response.destroy());
  await name(owner, await owner.publish(oneStep(post(api.url)), 'refund'), named);
  const [question] = await owner.approvals((await owner.call('refund')).run);
  expect(question.kind).toBe('unknown_outcome');
  expect([(await editor.decide(question, 'retry')).status, await waitingFor(named)]).toEqual([403, []]);
});

test('only an owner changes what their flow does live, or deletes it', async () => {
  const [owner, editor, named] = await teamOf(bridle, 'editor', 'approver');
  const python = (value) => ({ kind: 'python', source: `def run():\n    return ${value}\n` });
  await editor.ok('PUT', '/api/tools/amount', python(1));
  await editor.publish(oneStep(tool('amount')), 'inner');
  await editor.publish(oneStep(set(1)), 'refund');
  await name(owner, await editor.publish(oneStep(callTo('inner')), 'refund'), named);
  await editor.ok('PUT', '/api/flows/refund', oneStep(set(2)));

  for (const [method, path, body] of [
    ['POST', '/api/flows/refund/publish', {}],
    ['POST', '/api/flows/refund/rollback', { version: 1 }],
    ['POST', '/api/flows/inner/publish', {}],
    ['PUT', '/api/tools/amount', python(2)],
    ['DELETE', '/api/flows/refund'],
  ]) {
    const answer = await editor.request(method, path, body);
    expect([answer.status, answer.body.detail], path).toEqual([403, expect.stringContaining('"refund" names')]);
  }
  await owner.ok('POST', '/api/flows/refund/publish', {});
  await editor.ok('PUT', '/api/tools/amount', python(2));
});

test('a proposal of no flow waits for the workspace’s approvers, with all that deciding takes', async () => {
  const [owner, approver] = await teamOf(bridle, 'approver');
  const api = await startApi();
  await reviewTool(owner, 'refund', { curl: `curl -X POST ${api.url}/refunds` });
  await owner.ok('POST', '/api/tools/refund/publish', {});
  await owner.ok('PUT', '/api/tools/refund/mcp', { offered: true });
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: '_api_refund', arguments: {} } };
  await owner.request('POST', '/mcp', call, { accept: 'application/json, text/event-stream' });
  expect((await approver.ok('GET', '/api/approvals')).items).toMatchObject([
    { tool: 'refund', request: { method: 'POST', url: `${api.url}/refunds` } },
  ]);
});
