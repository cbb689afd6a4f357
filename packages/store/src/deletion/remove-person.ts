import type { Person, PersonWorkspace, WorkspaceChoice } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { findAccount } from '../accounts.ts';
import { Members } from '../owned/members.ts';
import type { Database } from '../tables.ts';
import { settleWorkspaces, workspacesOf } from '../workspaces.ts';
import { contentsOf, markDeleted } from './delete-workspace.ts';

/** A workspace that a removed person was in, and what became of it if they were its last owner. */
export type LeftWorkspace = PersonWorkspace & { choice?: WorkspaceChoice };

/** A person's workspaces, and whether each would be left with no owner who can sign in. */
export async function workspacesToLeave(database: Database, { id, email }: Person): Promise<PersonWorkspace[]> {
  return Array.fromAsync(await workspacesOf(database, id), async ({ id: workspace, role }) => {
    const contents = await contentsOf(database, workspace);
    const hasOther = contents.members.some(
      (other) => other.email !== email && other.role === 'owner' && !other.disabled,
    );
    return { ...contents, role, isLastOwner: role === 'owner' && !hasOther };
  });
}

/** A choice that was made for another state of things, such as before a second owner came, must not be carried out. */
function assertChoicesFit(email: string, workspaces: PersonWorkspace[], choices: Map<string, WorkspaceChoice>): void {
  const owned = workspaces.filter(({ isLastOwner }) => isLastOwner);
  const open = owned.filter(({ id }) => !choices.has(id)).map(({ id, name }) => `"${name}" (${id})`);
  if (open.length > 0)
    throw new BridleError(
      'last_owner',
      `${email} is the last owner of ${open.join(', ')}. Hand each over, or delete it.`,
    );
  const stray = choices.keys().find((id) => !owned.some((workspace) => workspace.id === id));
  if (stray !== undefined)
    throw new BridleError('invalid_request', `${email} is not the last owner of a workspace with the id "${stray}".`);
}

async function handOver(database: Database, workspace: string, from: string, to: string): Promise<void> {
  if (to === from || !(await findAccount(database, 'email', to)))
    throw new BridleError(
      'invalid_request',
      `${to} cannot take a workspace over. Choose another account that is enabled.`,
    );
  await new Members(database, workspace).put(to, 'owner');
}

/** Deletes an account. Only its id and address are kept, for the audit log. Needs a transaction. */
export async function removePerson(
  database: Database,
  person: Person,
  choices: Map<string, WorkspaceChoice>,
): Promise<LeftWorkspace[]> {
  const { id, email } = person;
  const workspaces = await workspacesToLeave(database, person);
  assertChoicesFit(email, workspaces, choices);
  for (const [workspace, choice] of choices)
    if (choice !== 'delete') await handOver(database, workspace, email, choice.handTo);

  const keys = database.updateTable('api_keys').where('user_id', '=', id).where('revoked_at', 'is', null);
  await keys.set({ revoked_at: Date.now() }).execute();
  await database.deleteFrom('members').where('user_id', '=', id).execute();
  await database.deleteFrom('flow_approvers').where('approver', '=', id).execute();
  await database
    .deleteFrom('account_links')
    .where((link) => link('email', '=', email).or('created_by', '=', id))
    .execute();
  // Their sessions and ways to sign in go with this row.
  await database.deleteFrom('user').where('id', '=', id).execute();
  await database.insertInto('removed_people').values({ id, email, removed_at: Date.now() }).execute();

  // Last, or they would be given an empty workspace for the one that they lose.
  for (const [workspace, choice] of choices) if (choice === 'delete') await markDeleted(database, workspace);
  await settleWorkspaces(database);
  return workspaces.map((workspace) => ({ ...workspace, choice: choices.get(workspace.id) }));
}
