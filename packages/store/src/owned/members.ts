import type { Member, Role, Workspace } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { settleWorkspaces } from '../workspaces.ts';
import { notFound, Owned } from './owned.ts';

const INVITE_FIRST = 'Ask an admin to invite them in Settings → People, and add them once they have joined.';

/** A workspace's members, and the rules that they work under. Each change needs a transaction. */
export class Members extends Owned {
  /** By address. */
  async list(): Promise<Member[]> {
    const rows = await this.selectOwn('members')
      .innerJoin('user', 'user.id', 'user_id')
      .select(['email', 'role', 'disabled', 'by_group'])
      .orderBy('email')
      .execute();
    return rows.map(({ by_group, ...row }) => ({
      ...row,
      disabled: row.disabled === 1,
      ...(by_group === 1 && { byGroup: true }),
    }));
  }

  async change({ name, onlyOwnersPublish }: Partial<Pick<Workspace, 'name' | 'onlyOwnersPublish'>>): Promise<void> {
    const workspace = this.database.updateTable('owners').where('id', '=', this.owner);
    if (name !== undefined) await workspace.set({ name }).execute();
    if (onlyOwnersPublish !== undefined)
      await workspace.set({ only_owners_publish: Number(onlyOwnersPublish) }).execute();
  }

  /** Adds an account, or changes its role. Gives the role that it had. */
  async put(email: string, role: Role): Promise<Role | undefined> {
    const user = await this.database.selectFrom('user').select('id').where('email', '=', email).executeTakeFirst();
    if (!user) throw new BridleError('no_account', `There is no account for ${email}. ${INVITE_FIRST}`);
    const before = await this.#roleBeforeChange(email, role);
    if (before) await this.updateOwn('members').set({ role }).where('user_id', '=', user.id).execute();
    else await this.insertOwn('members', { user_id: user.id, role, created_at: Date.now() });
    await settleWorkspaces(this.database);
    return before;
  }

  /** Also revokes the person's full keys here, and takes them from the flows' approvers. */
  async remove(email: string): Promise<void> {
    if (!(await this.#roleBeforeChange(email))) notFound('member', email);
    const user = this.database.selectFrom('user').select('id').where('email', '=', email);
    await this.deleteOwn('members').where('user_id', '=', user).execute();
    const keys = this.updateOwn('api_keys').where('user_id', '=', user).where('revoked_at', 'is', null);
    await keys.set({ revoked_at: Date.now() }).execute();
    const approvers = this.database.deleteFrom('flow_approvers').where('approver', '=', user);
    await approvers.where('flow_id', 'in', this.selectOwn('flows').select('id')).execute();
    await settleWorkspaces(this.database);
  }

  /** Refuses a change that would leave no owner who can sign in. */
  async #roleBeforeChange(email: string, next?: Role): Promise<Role | undefined> {
    const members = await this.list();
    // It has just been deleted, and a member would bring it back.
    if (members.length === 0) notFound('workspace', this.owner);
    const before = members.find((member) => member.email === email)?.role;
    const hasOther = members.some((other) => other.email !== email && other.role === 'owner' && !other.disabled);
    if (before !== 'owner' || next === 'owner' || hasOther) return before;
    throw new BridleError('last_owner', `${email} is the last owner. Make someone else an owner first.`);
  }
}
