import type { Database } from '../tables.ts';
import { Conversations } from './conversations.ts';
import { Notes } from './notes.ts';
import { Owned } from './owned.ts';

/** What one member has to themselves in a workspace. */
export interface PersonalData {
  conversations: Conversations;
  notes: Notes;
}

/** The chats and notes of a workspace's members. They are read only as one person's. */
export class Chats extends Owned {
  of(userId: string): PersonalData {
    const { database, owner } = this;
    return { conversations: new Conversations(database, owner, userId), notes: new Notes(database, owner, userId) };
  }

  /** Whose notes a flow adds to: the member whose account came with the workspace, or else its only member. */
  async readerOfFlowNotes(): Promise<string | undefined> {
    const members = (await this.selectOwn('members').select('user_id').execute()).map(({ user_id }) => user_id);
    return members.length === 1 ? members[0] : members.find((id) => id === this.owner);
  }

  async removeOfCustomer(id: string): Promise<void> {
    await this.deleteOwn('conversations').where('customer', '=', id).execute();
  }

  async removeOfPerson(userId: string): Promise<void> {
    for (const table of ['notes', 'conversations'] as const)
      await this.deleteOwn(table).where('user_id', '=', userId).execute();
  }
}

/** The chats and notes that are left of people whose account is gone: whose, and in which workspace. */
export function orphanedChats(database: Database): Promise<{ owner: string; user_id: string }[]> {
  const columns = ['owner', 'user_id'] as const;
  // A deleted workspace is purged whole.
  const kept = database.selectFrom('owners').select('id').where('deleted_at', 'is', null);
  const orphans = (table: 'conversations' | 'notes') =>
    database
      .selectFrom(table)
      .select(columns)
      .where('owner', 'in', kept)
      .where('user_id', 'not in', database.selectFrom('user').select('id'));
  return orphans('conversations').union(orphans('notes')).execute();
}
