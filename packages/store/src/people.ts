import type { Invite, NewInvite, Person, WorkspaceChoice } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import { createLink, invitedTo, type NewLink } from './account-links.ts';
import { assertNoAccount, endSessions, findAccount, replacePassword } from './accounts.ts';
import { type LeftWorkspace, removePerson } from './deletion/remove-person.ts';
import { notFound } from './owned/owned.ts';
import { iso } from './page.ts';
import type { Database } from './tables.ts';
import { inTransaction } from './transaction.ts';
import { settleWorkspaces, workspacesOnlyOf } from './workspaces.ts';

export type PersonChanges = Partial<Pick<Person, 'admin' | 'disabled'>>;

/** Every account, by address. */
export async function listPeople(database: Database): Promise<Person[]> {
  const rows = await database
    .selectFrom('user')
    .innerJoin('owners', 'owners.id', 'user.id')
    .leftJoin('second_factors', 'second_factors.user_id', 'user.id')
    .leftJoin('members', (join) => join.onRef('members.owner', '=', 'user.id').onRef('members.user_id', '=', 'user.id'))
    .select(['user.id', 'email', 'admin', 'user.disabled', 'balance', 'spent', 'createdAt', 'confirmed', 'role'])
    .orderBy('email')
    .execute();
  return rows.map(({ confirmed, role, ...row }) => ({
    ...row,
    admin: row.admin === 1,
    disabled: row.disabled === 1,
    secondFactor: confirmed === 1,
    hasOwnWorkspace: role !== null,
  }));
}

export async function findPerson(database: Database, id: string): Promise<Person> {
  return (await listPeople(database)).find((person) => person.id === id) ?? notFound('account', id);
}

async function assertOtherAdmin(database: Database, { id, email }: Person): Promise<void> {
  if ((await listPeople(database)).some((other) => other.id !== id && other.admin && !other.disabled)) return;
  throw new BridleError('last_admin', `${email} is the last admin. Make someone else an admin first.`);
}

/** What one admin does to accounts. */
export class People {
  readonly #database: Database;
  readonly #admin: string;

  constructor(database: Database, admin: string) {
    this.#database = database;
    this.#admin = admin;
  }

  change(id: string, changes: PersonChanges): Promise<{ before: Person; after: Person }> {
    return this.#asAdmin(async (database) => {
      const before = await findPerson(database, id);
      const { admin = before.admin, disabled = before.disabled } = changes;
      // A team's providers go on, whatever becomes of one member.
      const providers = database.updateTable('providers').where('owner', 'in', workspacesOnlyOf(database, id));
      if (!admin || disabled) {
        await assertOtherAdmin(database, before);
        // An invite that they had kept would be their way back in.
        await database.deleteFrom('account_links').where('created_by', '=', id).execute();
        await providers.set({ shared: 0 }).execute();
      }
      if (admin !== before.admin) await providers.set({ may_be_private: Number(admin) }).execute();
      if (disabled !== before.disabled) await endSessions(database, id);
      // A reset link for a member must not become one for an admin, nor outlast the account.
      if (disabled || admin !== before.admin) {
        await database.deleteFrom('account_links').where('email', '=', before.email).execute();
      }
      const flags = { admin: Number(admin), disabled: Number(disabled) };
      await database.updateTable('user').set(flags).where('id', '=', id).execute();
      await settleWorkspaces(database);
      return { before, after: { ...before, admin, disabled } };
    });
  }

  /** `choices` says what becomes of each workspace that they are the last owner of. */
  remove(id: string, choices: Map<string, WorkspaceChoice>): Promise<{ email: string; workspaces: LeftWorkspace[] }> {
    return this.#asAdmin(async (database) => {
      const person = await findPerson(database, id);
      await assertOtherAdmin(database, person);
      return { email: person.email, workspaces: await removePerson(database, person, choices) };
    });
  }

  reset(id: string): Promise<NewLink> {
    return this.#asAdmin(async (database) => {
      if (id === this.#admin)
        throw new BridleError('invalid_request', 'Change your own password in Settings → Account.');
      const person = await findPerson(database, id);
      if (person.disabled) throw new BridleError('invalid_request', `${person.email} is disabled. Enable it first.`);
      await replacePassword(database, person, null);
      const link = { kind: 'reset', email: person.email, admin: 0, credits: null, created_by: this.#admin } as const;
      return createLink(database, { ...link, expires_at: Date.now() + limits.resetLinkSeconds * 1000 });
    });
  }

  invite({ email, admin, credits, workspace, role }: NewInvite): Promise<NewLink & Pick<Invite, 'workspace'>> {
    return this.#asAdmin(async (database) => {
      await assertNoAccount(database, email);
      const place = { workspace: workspace ?? null, role: role ?? null, created_by: this.#admin };
      const found = await invitedTo(database, place);
      if (workspace !== undefined && !found)
        throw new BridleError('not_found', `You are an owner of no workspace with the id "${workspace}".`);
      const expires_at = Date.now() + limits.inviteLinkSeconds * 1000;
      const link = { kind: 'invite', email, admin: Number(admin), credits, expires_at, ...place } as const;
      return { ...(await createLink(database, link)), workspace: found ?? null };
    });
  }

  async invites(): Promise<Invite[]> {
    const rows = await this.#database
      .selectFrom('account_links')
      .selectAll()
      .where('kind', '=', 'invite')
      .where('expires_at', '>', Date.now())
      .orderBy('email')
      .execute();
    return Array.fromAsync(rows, async ({ id, email, admin, credits, expires_at, ...place }) => {
      const workspace = (await invitedTo(this.#database, place)) ?? null;
      return { id, email, admin: admin === 1, credits, workspace, expiresAt: iso(expires_at) };
    });
  }

  /** Gives the address that was invited. */
  async withdraw(id: string): Promise<string> {
    const invites = this.#database.deleteFrom('account_links').where('kind', '=', 'invite');
    return ((await invites.where('id', '=', id).returning('email').executeTakeFirst()) ?? notFound('invite', id)).email;
  }

  /** The role is checked again, since two admins may be acting on each other. */
  #asAdmin<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    return inTransaction(this.#database, async (transaction) => {
      if ((await findAccount(transaction, 'id', this.#admin))?.admin) return work(transaction);
      throw new BridleError('forbidden', 'Only an admin may do this.');
    });
  }
}
