import type { Account, Principal, Workspace } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import type { Selectable, SelectQueryBuilder } from 'kysely';
import { newId } from './ids.ts';
import { TokenCaps } from './owned/token-caps.ts';
import type { Database, Tables } from './tables.ts';

/** A person's workspaces. The first is their default: their own, or else the one that they joined first. */
export async function workspacesOf(database: Database, userId: string): Promise<Workspace[]> {
  const rows = await database
    .selectFrom('members')
    .innerJoin('owners', 'owners.id', 'members.owner')
    .select(['owners.id', 'name', 'role', 'only_owners_publish'])
    .select(({ selectFrom }) =>
      selectFrom('members as everyone')
        .select(({ fn }) => fn.countAll().as('count'))
        .whereRef('everyone.owner', '=', 'owners.id')
        .as('members'),
    )
    .where('user_id', '=', userId)
    .orderBy((is) => is('owners.id', '=', userId), 'desc')
    .orderBy('members.created_at')
    .orderBy('owners.id')
    .execute();
  return rows.map(({ only_owners_publish, members, ...row }) => ({
    ...row,
    members: Number(members),
    onlyOwnersPublish: only_owners_publish === 1,
  }));
}

/** A person in a workspace that they are a member of: the one with this id, or their default. */
export async function findMember(database: Database, user: Account, id?: string): Promise<Principal | undefined> {
  const found = (await workspacesOf(database, user.id)).find((each) => id === undefined || each.id === id);
  return found && { user, workspace: found.id, role: found.role, onlyOwnersPublish: found.onlyOwnersPublish };
}

/** Adds an empty workspace whose one member is its maker. Needs a transaction. */
export async function insertWorkspace(
  database: Database,
  row: Pick<Selectable<Tables['owners']>, 'id' | 'name' | 'created_by' | 'balance'>,
): Promise<string> {
  await database
    .insertInto('owners')
    .values({ ...row, spent: 0 })
    .execute();
  await database
    .insertInto('members')
    .values({ owner: row.id, user_id: row.created_by, role: 'owner', created_at: Date.now() })
    .execute();
  return row.id;
}

/** A new workspace is no way round a cap: if one that its maker made has a cap, it begins with a cap of 0. */
async function addWorkspace(database: Database, maker: Account, name: string): Promise<string> {
  const made = database.selectFrom('owners').select('id').where('created_by', '=', maker.id);
  const isCapped = !maker.admin && (await made.where('balance', 'is not', null).executeTakeFirst());
  const id = newId('wsp');
  await insertWorkspace(database, { id, name, created_by: maker.id, balance: isCapped ? 0 : null });
  if (!maker.admin) await new TokenCaps(database, id).inheritFrom(maker.id);
  return id;
}

/** Gives its id. Needs a transaction. */
export async function createWorkspace(database: Database, maker: Account, name: string): Promise<string> {
  const made = database.selectFrom('owners').select('id').where('created_by', '=', maker.id);
  if (!maker.admin && (await made.where('deleted_at', 'is', null).execute()).length >= limits.workspacesPerPerson) {
    const detail = `You have made ${limits.workspacesPerPerson} workspaces, which is the limit. Delete one, or ask an admin.`;
    throw new BridleError('invalid_request', detail);
  }
  return addWorkspace(database, maker, name);
}

/**
 * To be called after members or accounts have changed, in that transaction. A person who is left with no workspace gets
 * an empty one, and a workspace rests while all its members are disabled.
 */
export async function settleWorkspaces(database: Database): Promise<void> {
  const people = database.selectFrom('user').select(['id', 'email', 'admin']);
  for (const person of await people.where('id', 'not in', database.selectFrom('members').select('user_id')).execute())
    await addWorkspace(database, { ...person, admin: person.admin === 1 }, person.email);
  const attended = database
    .selectFrom('members')
    .innerJoin('user', 'user.id', 'user_id')
    .select('owner')
    .where('user.disabled', '=', 0);
  const owners = database.updateTable('owners');
  await owners.set({ disabled: 0 }).where('disabled', '=', 1).where('id', 'in', attended).execute();
  await owners.set({ disabled: 1 }).where('disabled', '=', 0).where('id', 'not in', attended).execute();
}

/** The ids of the workspaces in which nothing may run, but for those of which nothing is left. */
export async function restingWorkspaces(database: Database): Promise<string[]> {
  const resting = database.selectFrom('owners').select('id').where('disabled', '=', 1);
  const rows = await resting.where((is) => is('deleted_at', 'is', null).or('purge_at', 'is not', null)).execute();
  return rows.map(({ id }) => id);
}

/** A query of the workspaces whose only member is this person. */
export function workspacesOnlyOf(
  database: Database,
  userId: string,
): SelectQueryBuilder<Tables, 'members', { owner: string }> {
  const memberships = database.selectFrom('members').select('owner');
  return memberships.where('user_id', '=', userId).where('owner', 'not in', memberships.where('user_id', '<>', userId));
}
