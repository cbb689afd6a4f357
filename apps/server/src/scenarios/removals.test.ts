import { Purger, readSchema, workspaceTables } from '@bridle/store';
import { expect, test, vi } from 'vitest';
import { eventually } from '../testing/api-user.ts';
import { agent, get, oneStep, set, tool } from '../testing/flows.ts';
import { furnishedAccount } from '../testing/furnished-account.ts';
import { connectModel, PASSWORD, startApi, startBridle } from '../testing/harness.ts';
import { cookiesOf } from '../testing/people.ts';
import { SHOP, visitorOf } from '../testing/site-visitor.ts';
import { timeTravel } from '../testing/time-travel.ts';

const travel = timeTravel();
const bridle = await startBridle();
const nobody = bridle.withKey();
const admin = await bridle.account();
const asking = oneStep(tool('date_time', {}, { approval: 'always' }));

/** What is no workspace's, or outlasts it. */
const NOT_PURGED = [
  ...['kysely_migration', 'kysely_migration_lock', 'settings', 'processes', 'rate_counts', 'leftover_runs'],
  ...['user', 'session', 'account', 'verification', 'account_links', 'removed_people'],
  ...['owners', 'audit_log'],
];

const schema = await bridle.withDatabase(readSchema);
const isPersons = ({ columns, references }) =>
  !columns.includes('owner') && references.length > 0 && references.every(({ table }) => table === 'user');
const purged = schema.filter((table) => !NOT_PURGED.includes(table.name) && !isPersons(table)).map(({ name }) => name);
const rowsOf = (tables) =>
  bridle.withDatabase(async (database) =>
    Object.fromEntries(
      await Array.fromAsync(tables, async (name) => [
        name,
        new Set(await database.selectFrom(name).selectAll().execute()),
      ]),
    ),
  );
const signIn = ({ email }) => nobody.request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
const remove = (person, workspaces = {}, by = admin) =>
  by.request('POST', `/api/accounts/${person.workspace}/remove`, { workspaces });
const deleteWorkspace = (owner, id = owner.workspace) => owner.request('DELETE', `/api/workspaces/${id}`);

async function newTeam(maker) {
  return bridle.inWorkspace(maker, (await maker.ok('POST', '/api/workspaces', { name: 'Support' })).id);
}

/** A live flow with every way in. `statuses` tries each. */
async function openFlow(owner) {
  const flow = oneStep(set(1));
  const triggers = [
    { kind: 'webhook', id: 'hook', enabled: true },
    { kind: 'schedule', id: 'hourly', enabled: true, cron: '0 * * * *', timezone: 'UTC' },
    { kind: 'website', id: 'website', enabled: true, origins: [SHOP] },
  ];
  flow.nodes[0].config = { triggers, alerts: { mail: 'ops@example.com' } };
  const slug = await owner.publish(flow);
  const hook = new URL((await owner.ok('POST', `/api/flows/${slug}/webhooks/hook/url`)).url).pathname;
  const limited = bridle.withKey((await owner.ok('POST', '/api/keys', { name: 'Site', flow: slug })).key);
  const visitor = await visitorOf(bridle, limited, slug);
  const statuses = async () =>
    [
      await limited.call(slug, {}, { 'idempotency-key': 'once' }),
      await nobody.request('POST', hook, {}),
      await visitor.post({ message: 'Hi' }),
    ].map(({ status }) => status);
  return { slug, statuses };
}

test('every table is purged with a workspace, or is known not to be', () => {
  const withParts = (table) => [table, ...table.parts.flatMap(withParts)];
  const planned = workspaceTables(schema).flatMap(withParts);
  expect(new Set(planned.map(({ name }) => name))).toEqual(new Set(purged));
  expect(planned.filter(({ key }) => key.length === 0)).toEqual([]);
});

test('all of a deleted workspace goes, also past a stop midway, and nothing of another’s', {
  timeout: 120_000,
}, async () => {
  const other = await furnishedAccount(bridle);
  await other.owner.ok('GET', '/api/keys');
  const before = await rowsOf(purged);

  const { owner, things } = await furnishedAccount(bridle);
  await (await openFlow(owner)).statuses();
  const slug = await owner.publish(oneStep(set('A text of the deleted')));
  for (let round = 0; round < 12; round++) await Promise.all(Array.from({ length: 50 }, () => owner.call(slug)));
  const runsLeft = async () => (await rowsOf(['runs'])).runs.size - before.runs.size;
  const all = await runsLeft();

  const purge = Purger.prototype.purge;
  const stopped = Promise.withResolvers();
  const cutShort = vi.spyOn(Purger.prototype, 'purge').mockImplementation(async function (due, stopping) {
    // Each pass is cut off after one batch, and the next must find its way from there.
    let left = 1;
    const midway = { throwIfAborted: () => expect(left--).toBeGreaterThan(0) };
    await purge.call(this, due, midway).catch(() => {});
    if ((await runsLeft()) === all) return;
    stopped.resolve();
    await new Promise((resolve) => stopping.addEventListener('abort', resolve));
  });
  expect((await deleteWorkspace(owner)).status).toBe(204);
  await stopped.promise;
  await bridle.restart(async () => {
    cutShort.mockRestore();
    expect(await runsLeft()).toBeGreaterThan(0);
  });
  await travel.look();

  // Its member's own workspace is new since, and is taken away the same way.
  const member = { email: things['members/{email}'], workspace: things['accounts/{id}'] };
  await remove(member, { [member.workspace]: 'delete' });
  const [empty] = (await admin.ok('GET', `/api/accounts/${owner.workspace}/memberships`)).items;
  await remove(owner, { [empty.id]: 'delete' });
  await travel.look();
  await admin.ok('GET', '/api/keys');
  const after = await rowsOf(purged);
  for (const rows of [before, after]) for (const key of rows.api_keys) key.last_used_at = null;
  expect(after).toEqual(before);
  expect(bridle.onDisk()).not.toContain('A text of the deleted');
  expect((await admin.ok('GET', `/api/audit?q=${owner.email}&topic=workspace`)).items).toContainEqual(
    expect.objectContaining({ action: 'workspace.deleted', by: owner.email, target: owner.email }),
  );
});

test('a deleted workspace is gone at once, before any row is purged', async () => {
  const [ann, approver] = [await bridle.account({ admin: false }), await bridle.account({ admin: false })];
  const team = await newTeam(ann);
  const editor = await bridle.member(ann, team.workspace, 'editor');
  const session = { ...cookiesOf(await signIn(editor)), 'bridle-workspace': team.workspace };
  const { slug, statuses } = await openFlow(team);
  expect(await statuses()).toEqual([200, 202, 200]);
  await team.publish(asking, 'asking');
  await team.ok('PUT', '/api/flows/asking/approvers', { approvers: [approver.email] });
  const called = Promise.withResolvers();
  const silent = await startApi(() => called.resolve(true));
  const [parked, live] = [await team.call('asking'), team.run(oneStep(get(silent.url)))];
  await called.promise;
  await eventually(async () =>
    expect(await editor.ok('GET', `/api/workspaces/${team.workspace}/contents`)).toMatchObject({
      flows: 3,
      liveFlows: 3,
      limitedKeys: 1,
      unfinishedRuns: 2,
    }),
  );
  expect((await approver.ok('GET', '/api/approvals')).total).toBe(1);
  const held = vi.spyOn(Purger.prototype, 'next').mockResolvedValue(undefined);

  expect((await deleteWorkspace(editor)).status).toBe(403);
  expect((await deleteWorkspace(ann, team.workspace)).status).toBe(204);
  expect(await statuses()).toEqual([401, 404, 401]);
  expect((await editor.call(slug)).status).toBe(401);
  expect((await nobody.request('GET', '/api/flows', undefined, session)).status).toBe(404);
  expect((await approver.ok('GET', '/api/approvals')).total).toBe(0);
  expect((await ann.ok('GET', '/api/workspaces')).items).toMatchObject([{ id: ann.workspace }]);
  expect((await deleteWorkspace(ann, team.workspace)).status).toBe(404);
  const runs = async () => [...(await rowsOf(['runs'])).runs].filter(({ owner }) => owner === team.workspace);
  const ended = await runs();
  const cancelled = ended.filter(({ status }) => status === 'cancelled').map(({ id }) => id);
  expect([cancelled.length, cancelled.includes(parked.run), (await live).status]).toEqual([2, true, 401]);
  await travel.by(3000);
  await travel.by(600);
  expect(await runs()).toHaveLength(ended.length);

  held.mockRestore();
  await travel.look();
  expect(await runs()).toEqual([]);
  for (const status of await statuses()) expect([401, 403, 404]).toContain(status);
});

test('what a slow request stores after the purge goes in a second one', async () => {
  const team = await newTeam(admin);
  await deleteWorkspace(team);
  await travel.look();
  const late = { owner: team.workspace, name: 'late' };
  await bridle.withDatabase((database) => database.insertInto('visible_fields').values(late).execute());
  await travel.by(3601);
  expect((await rowsOf(['visible_fields'])).visible_fields).not.toContainEqual(late);
});

test('a workspace is not deleted while others may use its provider', async () => {
  const team = await newTeam(admin);
  await connectModel(team, () => ({ text: 'Hello' }));
  await team.ok('PUT', '/api/providers/fake/sharing', { shared: true });
  const owner = await bridle.member(team, team.workspace, 'owner');
  expect((await deleteWorkspace(owner)).body).toMatchObject({
    code: 'provider_shared',
    detail: expect.stringContaining('"fake"'),
  });
  expect((await admin.run(oneStep(agent({ model: 'fake/any' })))).body.text).toBe('Hello');
  await team.ok('PUT', '/api/providers/fake/sharing', { shared: false });
  expect((await deleteWorkspace(owner)).status).toBe(204);
});

test('deleting one’s only workspace gives an empty one, which is no way round a cap', async () => {
  const ann = await bridle.account({ admin: false, credits: 5 });
  await deleteWorkspace(ann);
  await travel.look();
  const fresh = await bridle.inWorkspace(ann, undefined);
  expect([(await fresh.ok('GET', '/api/flows')).items, (await fresh.ok('GET', '/api/credits')).balance]).toEqual([
    [],
    0,
  ]);
});

test('a removed person is out at once, is still named, and leaves nothing to their address', async () => {
  const team = await newTeam(admin);
  const ann = await bridle.account();
  const inTeam = async (role) => {
    await team.ok('PUT', `/api/workspaces/${team.workspace}/members/${ann.email}`, { role });
    return bridle.inWorkspace(ann, team.workspace);
  };
  const editor = await inTeam('editor');
  const session = cookiesOf(await signIn(ann));
  const { slug, statuses } = await openFlow(editor);
  await editor.publish(asking, 'asking');
  await team.ok('PUT', '/api/flows/asking/approvers', { approvers: [ann.email] });
  const [decided, waiting] = [await editor.call('asking'), await editor.call('asking')];
  await editor.decide((await editor.approvals(decided.run))[0], 'approve');
  const planted = await ann.ok('POST', '/api/invites', { email: 'way-back@example.com', admin: true });

  expect((await remove(ann, { [ann.workspace]: 'delete' })).status).toBe(204);
  expect([(await editor.call(slug)).status, (await ann.call(slug)).status]).toEqual([401, 401]);
  expect((await nobody.request('GET', '/api/flows', undefined, session)).status).toBe(401);
  expect((await signIn(ann)).body.code).toBe('wrong_password');
  const use = ({ link }) =>
    nobody.request('POST', '/api/auth/use-link', { token: new URL(link).hash.slice(1), password: PASSWORD });
  expect((await use(planted)).status).toBe(403);
  expect(await statuses()).toEqual([200, 202, 200]);
  expect((await team.read(waiting.run)).status).toBe('waiting');

  const named = { by: ann.email };
  expect((await team.ok('GET', `/api/flows/${slug}/versions`)).items).toMatchObject([named]);
  expect((await team.ok('GET', '/api/approvals?status=decided')).items).toMatchObject([{ answer: named }]);
  const { items: entries } = await team.ok('GET', `/api/audit?q=${ann.email}&topic=approval`);
  expect(entries).toMatchObject([named]);

  const { body: again } = await use(await admin.ok('POST', '/api/invites', { email: ann.email }));
  expect(again).toMatchObject({ admin: false, id: expect.not.stringMatching(ann.workspace) });
  const next = await bridle.inWorkspace(ann, undefined);
  expect((await next.ok('GET', '/api/workspaces')).items).toMatchObject([{ id: again.id }]);
  expect((await next.ok('GET', '/api/audit')).items).toMatchObject([
    { action: 'key.created' },
    { action: 'account.password_set' },
  ]);
  expect((await next.ok('GET', '/api/approvals')).total).toBe(0);
  expect((await (await inTeam('approver')).ok('GET', '/api/approvals?status=decided')).items).toEqual([]);
  expect((await editor.call(slug)).status).toBe(401);
});

test('each workspace of a last owner takes a choice, and one that is handed over goes on', async () => {
  const [ann, bo] = [await bridle.account({ admin: false }), await bridle.account({ admin: false })];
  const [team, shared] = [await newTeam(ann), await newTeam(ann)];
  await bridle.member(ann, shared.workspace, 'owner');
  const { statuses } = await openFlow(ann);
  expect((await admin.ok('GET', `/api/accounts/${ann.workspace}/memberships`)).items).toMatchObject([
    { id: ann.workspace, isLastOwner: true, flows: 4, limitedKeys: 1 },
    { id: team.workspace, isLastOwner: true, flows: 0 },
    { id: shared.workspace, isLastOwner: false },
  ]);
  const choices = (handTo) => ({ [ann.workspace]: { handTo }, [team.workspace]: 'delete' });
  const refusals = [
    await remove(ann, { [ann.workspace]: 'delete' }),
    await remove(ann, { ...choices(bo.email), [shared.workspace]: 'delete' }),
    await remove(ann, choices(ann.email)),
    await remove(ann, choices('nobody@example.com')),
    await remove(ann, choices(bo.email), bo),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([409, 422, 422, 422, 403]);
  expect(refusals[0].body.detail).toContain(`"Support" (${team.workspace})`);
  await team.ok('GET', '/api/flows');

  await admin.ok('PATCH', `/api/accounts/${ann.workspace}`, { disabled: true });
  expect(await statuses()).toEqual([401, 404, 401]);
  expect((await remove(ann, choices(bo.email.toUpperCase()))).status).toBe(204);
  expect(await statuses()).toEqual([200, 202, 200]);
  const heir = await bridle.inWorkspace(bo, ann.workspace);
  expect((await heir.ok('GET', '/api/audit?topic=workspace')).items).toMatchObject([
    { action: 'workspace.member_removed', target: ann.email },
    { action: 'workspace.handed_over', target: bo.email, by: admin.email },
  ]);
});

test('a workspace goes on when its only owner is disabled', async () => {
  const ann = await bridle.account({ admin: false });
  const editor = await bridle.member(ann, ann.workspace, 'editor');
  const { slug, statuses } = await openFlow(ann);
  await admin.ok('PATCH', `/api/accounts/${ann.workspace}`, { disabled: true });
  expect(await statuses()).toEqual([200, 202, 200]);
  await travel.to(Math.ceil(Date.now() / 3_600_000) * 3_600_000 + 1000);
  const { items } = await editor.ok('GET', `/api/runs?flow=${slug}`);
  expect(items.map(({ trigger }) => trigger)).toContain('schedule');
});

test('the last admin stays, also when two remove each other at once', async () => {
  for (const { id, admin: isAdmin } of (await admin.ok('GET', '/api/accounts')).items)
    if (isAdmin && id !== admin.workspace) await admin.ok('PATCH', `/api/accounts/${id}`, { admin: false });
  expect((await remove(admin)).body.code).toBe('last_admin');
  const [ann, bo] = [await bridle.account(), await bridle.account()];
  const answers = await Promise.all([
    remove(ann, { [ann.workspace]: 'delete' }, bo),
    remove(bo, { [bo.workspace]: 'delete' }, ann),
  ]);
  expect(answers.filter(({ status }) => status === 204)).toHaveLength(1);
});
