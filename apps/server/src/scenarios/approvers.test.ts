import { expect, test } from 'vitest';
import { oneStep, post, tool } from '../testing/flows.ts';
import { startApi, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const owner = await bridle.account();
const asking = oneStep(tool('date_time', {}, { approval: 'always' }));
const name = (slug, ...approvers) => owner.request('PUT', `/api/flows/${slug}/approvers`, { approvers });
const inbox = (user, status = 'waiting') => user.ok('GET', `/api/approvals?status=${status}`);

async function approvedFlow(flow = asking) {
  const [slug, approver] = [await owner.publish(flow), await bridle.account({ admin: false })];
  expect((await name(slug, ` ${approver.email.toUpperCase()}`)).body).toEqual({ approvers: [approver.email] });
  return { slug, approver };
}

test('an approver decides that flow’s proposals, and reaches nothing else of it', async () => {
  const { slug, approver } = await approvedFlow();
  const [elsewhere] = await owner.approvals((await owner.run(asking)).run);
  await owner.decide((await owner.approvals((await owner.call(slug)).run))[0], 'decline');
  const { run } = await owner.call(slug);
  const { items, total } = await inbox(approver);
  expect([total, items]).toMatchObject([1, [{ run, owner: owner.email }]]);
  expect((await owner.approvals(run))[0].owner).toBeNull();
  expect((await approver.decide(elsewhere, 'approve')).status).toBe(404);
  const paths = ['', '/flow', '/events', '/dependencies'].map((part) => `/api/runs/${run}${part}`);
  for (const path of [...paths, `/api/flows/${slug}`, `/api/flows/${slug}/approvers`])
    expect((await approver.request('GET', path)).status, path).toBe(404);

  expect((await approver.decide(items[0], 'approve', 'Fine')).status).toBe(200);
  await owner.until(run, 'succeeded');
  const answered = { run, answer: { by: approver.email, reason: 'Fine' } };
  expect((await inbox(approver, 'decided')).items).toMatchObject([answered]);
  expect((await inbox(owner, 'decided')).items[0]).toMatchObject(answered);
  for (const reader of [owner, approver]) {
    const [entry] = (await reader.ok('GET', '/api/audit?topic=approval')).items;
    expect(entry).toMatchObject({ action: 'approval.approved', by: approver.email, account: owner.email });
  }
  expect((await owner.request('GET', `/api/flows/${slug}/export`)).text).not.toContain(approver.email);
});

test('removing an approver holds at once, and a wrong address changes nothing', async () => {
  const { slug, approver } = await approvedFlow();
  await owner.call(slug);
  expect((await name(slug, 'nobody@example.com')).body.detail).toMatch(/no account for nobody@example.com/);
  expect((await name(slug, owner.email)).status).toBe(422);
  const [proposal] = (await inbox(approver)).items;
  await name(slug);
  expect([(await inbox(approver)).total, (await approver.decide(proposal, 'approve')).status]).toEqual([0, 404]);
});

test('an unknown outcome is the owner’s to settle', async () => {
  const api = await startApi((_request, response) => response.destroy());
  const { slug, approver } = await approvedFlow(oneStep(post(api.url)));
  const [question] = await owner.approvals((await owner.call(slug)).run);
  expect(question.kind).toBe('unknown_outcome');
  expect([(await inbox(approver)).total, (await approver.decide(question, 'retry')).status]).toEqual([0, 404]);
});
