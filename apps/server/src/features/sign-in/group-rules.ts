import { type Account, type GroupRule, type Role, role } from '@bridle/api';
import { toBridleError } from '@bridle/flow';
import { markAsByGroup, membershipsOf, type Store, workspaceNames } from '@bridle/store';
import { isInGroup } from './claims.ts';

/** The rules whose workspaces still exist. */
export async function liveRules({ database }: Store, rules: GroupRule[]): Promise<GroupRule[]> {
  const existing = await workspaceNames(
    database,
    rules.map(({ workspace }) => workspace),
  );
  return rules.filter(({ workspace }) => existing.has(workspace));
}

/** For each workspace, the rule with the highest role of those that fit. */
function bestRules(rules: GroupRule[], groups: string[]): Map<string, GroupRule> {
  const rank = (rule: GroupRule): number => role.options.indexOf(rule.role);
  const fitting = rules.filter(({ group }) => isInGroup(groups, group)).sort((a, b) => rank(b) - rank(a));
  return new Map(fitting.map((rule) => [rule.workspace, rule]));
}

/** A membership before and after. Undefined is none. */
export interface MemberChange {
  workspace: string;
  before: Role | undefined;
  after: Role | undefined;
}

/**
 * Gives a person what the rules say, and takes back what they no longer do. A membership that an owner gave is left
 * alone. Needs a transaction.
 */
export async function applyRules(
  store: Store,
  user: Account,
  rules: GroupRule[],
  groups: string[],
): Promise<MemberChange[]> {
  const wanted = bestRules(await liveRules(store, rules), groups);
  const held = await membershipsOf(store.database, user.id);
  const changes: MemberChange[] = [];
  // Joining comes first, so that nobody is for a moment without a workspace, and given an empty one.
  for (const workspace of new Set([...wanted.keys(), ...held.keys()])) {
    const [rule, membership] = [wanted.get(workspace), held.get(workspace)];
    const [before, after] = [membership?.role, rule?.role];
    if (before === after || membership?.byGroup === false) continue;
    const record = (action: string, detail: string): Promise<void> =>
      store.audit.record({ workspace, user }, { action: `workspace.${action}`, target: user.email, detail });
    const { members } = store.of(workspace);
    try {
      await (after ? members.put(user.email, after) : members.remove(user.email));
    } catch (error) {
      if (toBridleError(error).code !== 'last_owner') throw error;
      await record('last_owner_kept', 'No group gives them this role any more');
      continue;
    }
    await markAsByGroup(store.database, workspace, user.id);
    if (!rule) await record('member_removed', 'No group gives them a role any more');
    else if (before) await record('role_changed', `From ${before} to ${after}; by the group ${rule.group}`);
    else await record('member_added', `As ${after}; by the group ${rule.group}`);
    changes.push({ workspace, before, after });
  }
  return changes;
}
