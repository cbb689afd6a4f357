import type { Note } from '@bridle/api';
import { limits } from '@bridle/flow';
import { iso } from '../page.ts';
import { notFound } from './owned.ts';
import { Personal } from './personal.ts';

/** What a person has let a model remember. Saving the same id again changes nothing. */
export class Notes extends Personal {
  async isMemoryOn(): Promise<boolean> {
    const member = this.selectOwn('members').select('memory').where('user_id', '=', this.userId);
    return (await member.executeTakeFirst())?.memory === 1;
  }

  async switchMemory(isOn: boolean): Promise<void> {
    const member = this.updateOwn('members').where('user_id', '=', this.userId);
    await member.set({ memory: Number(isOn) }).execute();
  }

  /** The oldest first. */
  async list(): Promise<Note[]> {
    const rows = await this.selectOwn('notes')
      .where('user_id', '=', this.userId)
      .selectAll()
      .orderBy('updated_at')
      .execute();
    return rows.map(({ id, text, customer, updated_at }) => ({ id, text, customer, createdAt: iso(updated_at) }));
  }

  /** False at the limit or with memory off. The write checks both, as either may have come about since the approval. */
  async save(id: string, run_id: string, text: string): Promise<boolean> {
    const others = this.selectOwn('notes')
      .where('user_id', '=', this.userId)
      .select((notes) => notes.fn.countAll().as('count'));
    const row = this.selectOwn('members')
      .select((member) => [
        member.val(id).as('id'),
        'members.owner',
        'members.user_id',
        member.val(run_id).as('run_id'),
        member.selectFrom('runs').select('customer').where('runs.id', '=', run_id).as('customer'),
        member.val(text).as('text'),
        member.val(Date.now()).as('updated_at'),
      ])
      .where('members.user_id', '=', this.userId)
      .where('memory', '=', 1)
      .where(others, '<', limits.notes);
    await this.database
      .insertInto('notes')
      .columns(['id', 'owner', 'user_id', 'run_id', 'customer', 'text', 'updated_at'])
      .expression(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const saved = await this.database.selectFrom('notes').select('id').where('id', '=', id).executeTakeFirst();
    return saved !== undefined;
  }

  /** Gives its text. */
  async remove(id: string): Promise<string> {
    const notes = this.deleteOwn('notes').where('user_id', '=', this.userId).where('id', '=', id);
    return (await notes.returning('text').executeTakeFirst())?.text ?? notFound('note', id);
  }
}
