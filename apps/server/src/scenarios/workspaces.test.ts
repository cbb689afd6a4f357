import { limits } from '@bridle/flow';
import { expect, test } from 'vitest';
import { createFullKey } from '../commands/admin.ts';
import { agent, oneStep, set, tool } from '../testing/flows.ts';
import { connectModel, startBridle } from '../testing/harness.ts';

const bridle = await startBridle();
const admin = await bridle.account();
const asking = oneStep(tool('date_time', {}, { approval: 'always' }));

async function newTeam(maker) {
  const { id } = await maker.ok('POST', '/api/workspaces', { name: 'Support' });
  return bridle.inWorkspace(maker, id);
}

const memberPath = ({ workspace, email }) => `/api/workspaces/${workspace}/members/${email}`;

test('a workspace is its maker’s, is empty, and is shared through any full key of an owner’s', async () => {
  const ann = await bridle.account({ admin: false });
  const team = await newTeam(ann);
  expect((await team.ok('GET', '/api/workspaces')).items).toEqual([
    { id: ann.workspace, name: ann.email, role: 'owner', members: 1, onlyOwnersPublish: false },
    { id: team.workspace, name: 'Support', role: 'owner', members: 1, onlyOwnersPublish: false },
  ]);
  expect((await team.ok('GET', '/api/flows')).items).toEqual([]);
  const bo = await bridle.member(ann, team.workspace, 'editor');
  const slug = await bo.publish(oneStep(set(1)));
  expect((await team.call(slug)).body).toBe(1);
  expect((await ann.call(slug)).status).toBe(404);
  expect((await team.ok('GET', `/api/flows/${slug}/versions`)).items).toMatchObject([{ by: bo.email }]);
  expect((await team.ok('GET', '/api/audit?topic=flow')).items).toMatchObject([{ by: bo.email, account: 'Support' }]);
  await expect(createFullKey(bridle.place, bo.email, ann.workspace)).rejects.toThrow(`${team.workspace} (Support)`);
  const unknown = await ann.request('PUT', memberPath({ ...team, email: 'nobody@example.com' }), { role: 'viewer' });
  expect(unknown.body.detail).toContain('There is no account for nobody@example.com');
});

test('a changed role holds at once, and being added again revives no key', async () => {
  const team = await newTeam(admin);
  const bo = await bridle.member(team, team.workspace, 'editor');
  await bo.publish(oneStep(set(1)), 'one');
  await team.ok('PUT', memberPath({ ...bo, email: bo.email.toUpperCase() }), { role: 'viewer' });
  expect((await bo.call('one')).status).toBe(403);
  await bo.ok('DELETE', memberPath(bo));
  await team.ok('PUT', memberPath(bo), { role: 'editor' });
  expect((await bo.call('one')).status).toBe(401);
});

test.each(['removed', 'disabled'])('flows, limited keys and providers go on when their maker is %s', async (how) => {
  const ann = await bridle.account();
  await connectModel(ann, () => ({ text: 'Hello' }));
  const slug = await ann.publish(oneStep(agent({ model: 'fake/any' })));
  const limited = bridle.withKey((await ann.ok('POST', '/api/keys', { name: 'Site', flow: slug })).key);
  const waiting = await ann.run(asking);
  const bo = await bridle.member(ann, ann.workspace, 'owner');
  if (how === 'removed') await bo.ok('DELETE', memberPath(ann));
  else await admin.ok('PATCH', `/api/accounts/${ann.workspace}`, { disabled: true });
  expect((await ann.call(slug)).status).toBe(401);
  expect((await limited.call(slug)).body.text).toBe('Hello');
  await bo.decide((await bo.approvals(waiting.run))[0], 'approve');
  await bo.until(waiting.run, 'succeeded');
});

test('one who leaves their only workspace gets an empty one, which is no way round a cap', async () => {
  const ann = await bridle.account({ admin: false, credits: 5 });
  await bridle.member(ann, ann.workspace, 'owner');
  await ann.ok('DELETE', memberPath(ann));
  const fresh = await bridle.inWorkspace(ann, undefined);
  expect((await fresh.ok('GET', '/api/flows')).items).toEqual([]);
  for (const each of [fresh, await newTeam(fresh)]) expect((await each.ok('GET', '/api/credits')).balance).toBe(0);
});

test('a person may make only so many workspaces', async () => {
  const ann = await bridle.account({ admin: false });
  for (let made = 1; made < limits.workspacesPerPerson; made++) await ann.ok('POST', '/api/workspaces', { name: 'A' });
  expect((await ann.request('POST', '/api/workspaces', { name: 'A' })).body.detail).toContain('which is the limit');
});

test('the last owner stays, also when two remove each other at once', async () => {
  const team = await newTeam(admin);
  expect((await team.request('PUT', memberPath(team), { role: 'editor' })).body.code).toBe('last_owner');
  const bo = await bridle.member(team, team.workspace, 'owner');
  const answers = await Promise.all([team.request('DELETE', memberPath(bo)), bo.request('DELETE', memberPath(team))]);
  expect(answers.filter(({ status }) => status === 204)).toHaveLength(1);
});

test('an approver sees the proposals of flows that name them or nobody, and their own answers', async () => {
  const team = await newTeam(admin);
  const [ann, bo] = [
    await bridle.member(team, team.workspace, 'approver'),
    await bridle.member(team, team.workspace, 'approver'),
  ];
  expect((await ann.ok('GET', '/api/approvals')).items).toEqual([]);
  for (const slug of ['open', 'named']) await team.call(await team.publish(asking, slug));
  await team.ok('PUT', '/api/flows/named/approvers', { approvers: [bo.email] });
  const seenBy = async (user, status = 'waiting') => (await user.ok('GET', `/api/approvals?status=${status}`)).items;
  const [open, named] = await seenBy(bo);
  expect([open.flow, named.flow]).toEqual(['open', 'named']);
  expect(await seenBy(ann)).toEqual([open]);
  expect((await ann.decide(named, 'approve')).status).toBe(404);
  await bo.decide(open, 'approve');
  expect(await seenBy(ann, 'decided')).toEqual([]);
  expect(await seenBy(bo, 'decided')).toMatchObject([{ answer: { by: bo.email } }]);
});

test('a member’s full keys are their own, and a limited key takes the right to publish', async () => {
  const team = await newTeam(admin);
  const viewer = await bridle.member(team, team.workspace, 'viewer');
  const flow = await team.publish(oneStep(set(1)));
  await team.ok('POST', '/api/keys', { name: 'Site', flow });
  expect((await viewer.request('POST', '/api/keys', { name: 'Site', flow })).status).toBe(403);
  const own = await viewer.ok('POST', '/api/keys', { name: 'Reports' });
  expect((await bridle.withKey(own.key).call(flow)).status).toBe(403);
  const usersOf = async (user) => new Set((await user.ok('GET', '/api/keys')).items.map((key) => key.user));
  expect(await usersOf(viewer)).toEqual(new Set([viewer.email, null]));
  expect(await usersOf(team)).toEqual(new Set([viewer.email, team.email, null]));
  await viewer.ok('POST', `/api/keys/${own.id}/rotate`, {});
  await team.ok('DELETE', `/api/keys/${own.id}`);
});

test('only an admin changes a shared provider, or chooses a private address', async () => {
  const team = await newTeam(admin);
  const editor = await bridle.member(team, team.workspace, 'editor');
  const provider = { kind: 'openai-compatible', baseUrl: 'http://127.0.0.1:1/v1' };
  const mayBePrivate = () =>
    bridle.withDatabase((database) =>
      database.selectFrom('providers').select('may_be_private').where('owner', '=', team.workspace).execute(),
    );
  await team.ok('PUT', '/api/providers/local', provider);
  await editor.ok('PUT', '/api/providers/local', { ...provider, apiKey: 'another' });
  expect(await mayBePrivate()).toEqual([{ may_be_private: 1 }]);
  await editor.ok('PUT', '/api/providers/local', { ...provider, baseUrl: 'http://127.0.0.1:2/v1', apiKey: null });
  expect(await mayBePrivate()).toEqual([{ may_be_private: 0 }]);
  await team.ok('PUT', '/api/providers/local/sharing', { shared: true });
  expect((await editor.request('PUT', '/api/providers/local', provider)).status).toBe(403);
});
