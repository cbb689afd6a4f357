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

  /** The id of the workspace's member, if it has no second. */
  async onlyMember(): Promise<string | undefined> {
    const [first, second] = await this.selectOwn('members').select('user_id').limit(2).execute();
    return second ? undefined : first?.user_id;
  }

  async removeOfCustomer(id: string): Promise<void> {
    await this.deleteOwn('conversations').where('customer', '=', id).execute();
  }

  async removeOfPerson(userId: string): Promise<void> {
    for (const table of ['notes', 'conversations'] as const)
      await this.deleteOwn(table).where('user_id', '=', userId).execute();
  }
}

/** Those who have chats or notes in a workspace that they are no member of any more. */
export function leaversWithChats(database: Database): Promise<{ owner: string; user_id: string }[]> {
  const columns = ['owner', 'user_id'] as const;
  // A deleted workspace is purged whole.
  const kept = database.selectFrom('owners').select('id').where('deleted_at', 'is', null);
  return database
    .selectFrom('conversations')
    .select(columns)
    .where('owner', 'in', kept)
    .union(database.selectFrom('notes').select(columns).where('owner', 'in', kept))
    .except(database.selectFrom('members').select(columns))
    .execute();
}
