import { expect, test } from 'vitest';
import { deletionsLast, FOR_ADMINS, requestsOn, statusOf } from '../testing/every-route.ts';
import { furnishedAccount } from '../testing/furnished-account.ts';
import { PASSWORD, startBridle } from '../testing/harness.ts';
import { cookiesOf } from '../testing/people.ts';

const bridle = await startBridle();

// What each role may do is said again here, so that widening one takes two edits.
const anyOf = (...patterns) => new RegExp(patterns.map(({ source }) => source).join('|'));
const OF_THE_PERSON = anyOf(/ \/api\/(auth|unsaved-work)\//, / \/api\/workspaces$/);
const OF_ANY_MEMBER = anyOf(OF_THE_PERSON, / \/api\/(audit|keys)$/);
/** The furnished account's key is a full key of the owner's, and its member is someone else. */
const FOR_OWNERS = anyOf(/^(?!GET).* \/api\/(budgets|keys|workspaces)\//, /^PUT .*\/approvers$/);
const CHANGES_WHAT_IS_LIVE = anyOf(
  /\/(publish|rollback|rename|shop)$/,
  /\/webhooks/,
  /^(?!GET).* \/api\/(customers|visible-fields)/,
  /\/api\/flow-imports/,
  /\/api\/variables\//,
  /^DELETE \/api\/flows\/\{slug\}$/,
  /^PUT \/api\/tools\/\{name\}(\/mcp)?$/,
);
const HIDDEN_FROM_VIEWERS = / \/api\/(approvals|chat|conversations|notes)|\/webhooks$|\}\/models$/;

const cases = [
  { role: 'owner', may: () => true },
  { role: 'editor', may: (name) => !FOR_OWNERS.test(name) },
  {
    role: 'editor',
    onlyOwnersPublish: true,
    may: (name) => !FOR_OWNERS.test(name) && !CHANGES_WHAT_IS_LIVE.test(name),
  },
  {
    role: 'viewer',
    may: (name) => OF_ANY_MEMBER.test(name) || (/^GET|\/presence$/.test(name) && !HIDDEN_FROM_VIEWERS.test(name)),
  },
  { role: 'approver', may: (name) => OF_ANY_MEMBER.test(name) || / \/api\/approvals/.test(name) },
];

async function sessionOf({ email, workspace }) {
  const answer = await bridle.withKey().request('POST', '/api/auth/sign-in/email', { email, password: PASSWORD });
  return { ...cookiesOf(answer), 'bridle-workspace': workspace };
}

test.each(cases)(
  'every route is open or a 403 to the role $role (case %#)',
  { timeout: 120_000 },
  async ({ role, onlyOwnersPublish = false, may }) => {
    const account = await furnishedAccount(bridle);
    const { owner } = account;
    await owner.ok('PATCH', `/api/workspaces/${owner.workspace}`, { onlyOwnersPublish });
    const member = await bridle.member(owner, owner.workspace, role);
    const session = await sessionOf(member);
    const wrong = [];
    for (const request of deletionsLast(await requestsOn(bridle, account))) {
      const { name } = request;
      // Not even an owner may have the secret of a key that acts as someone else.
      const isOpen = may(name) && !FOR_ADMINS.test(name) && !name.endsWith('/rotate');
      const statuses = [await statusOf(member, request)];
      if (!isOpen) statuses.push(await statusOf(bridle.withKey(), request, session));
      if (statuses.some((status) => status === 500 || isOpen === (status === 403))) wrong.push([name, ...statuses]);
    }
    expect(wrong).toEqual([]);
  },
);

test('every route is closed to someone just removed, and to a member of another workspace', {
  timeout: 120_000,
}, async () => {
  const account = await furnishedAccount(bridle);
  const { owner } = account;
  const removed = await bridle.member(owner, owner.workspace, 'owner');
  const other = await bridle.account();
  const sessions = [await sessionOf(removed), await sessionOf({ ...other, workspace: owner.workspace })];
  // The key is now remembered, and the session known to work.
  await removed.ok('GET', '/api/flows/mine');
  expect((await bridle.withKey().request('GET', '/api/flows/mine', undefined, sessions[0])).status).toBe(200);
  await owner.ok('DELETE', `/api/workspaces/${owner.workspace}/members/${removed.email}`);

  for (const request of await requestsOn(bridle, account)) {
    const { name, route } = request;
    expect(await statusOf(removed, request), name).toBe(401);
    if (OF_THE_PERSON.test(name) || route.permission === 'admin') continue;
    for (const session of sessions) expect(await statusOf(bridle.withKey(), request, session), name).toBe(404);
    expect(await statusOf(other, request, { 'bridle-workspace': owner.workspace }), name).toBe(404);
  }
});
