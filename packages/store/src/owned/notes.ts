import type { Note } from '@bridle/api';
import { limits } from '@bridle/flow';
import { iso } from '../page.ts';
import { notFound, Owned } from './owned.ts';

/** What a person has let a model remember. Saving the same id again changes nothing. */
export class Notes extends Owned {
  async isMemoryOn(): Promise<boolean> {
    const { memory } = await this.database
      .selectFrom('owners')
      .select('memory')
      .where('id', '=', this.owner)
      .executeTakeFirstOrThrow();
    return memory === 1;
  }

  async switchMemory(isOn: boolean): Promise<void> {
    await this.database
      .updateTable('owners')
      .set({ memory: Number(isOn) })
      .where('id', '=', this.owner)
      .execute();
  }

  /** The oldest first. */
  async list(): Promise<Note[]> {
    const rows = await this.selectOwn('notes').selectAll().orderBy('updated_at').execute();
    return rows.map(({ id, text, customer, updated_at }) => ({ id, text, customer, createdAt: iso(updated_at) }));
  }

  /** False at the limit or with memory off. The write checks both, as either may have come about since the approval. */
  async save(id: string, run_id: string, text: string): Promise<boolean> {
    const others = this.selectOwn('notes').select((notes) => notes.fn.countAll().as('count'));
    const row = this.database
      .selectFrom('owners')
      .select((owner) => [
        owner.val(id).as('id'),
        'owners.id as owner',
        owner.val(run_id).as('run_id'),
        owner.selectFrom('runs').select('customer').where('runs.id', '=', run_id).as('customer'),
        owner.val(text).as('text'),
        owner.val(Date.now()).as('updated_at'),
      ])
      .where('owners.id', '=', this.owner)
      .where('memory', '=', 1)
      .where(others, '<', limits.notes);
    await this.database
      .insertInto('notes')
      .columns(['id', 'owner', 'run_id', 'customer', 'text', 'updated_at'])
      .expression(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const saved = await this.database.selectFrom('notes').select('id').where('id', '=', id).executeTakeFirst();
    return saved !== undefined;
  }

  /** Gives its text. */
  async remove(id: string): Promise<string> {
    const notes = this.deleteOwn('notes').where('id', '=', id);
    return (await notes.returning('text').executeTakeFirst())?.text ?? notFound('note', id);
  }
}
