import type { Note } from '@bridle/api';
import { limits } from '@bridle/flow';
import type { Download } from '@bridle/tools';
import { iso } from '../page.ts';
import { notFound, Owned } from './owned.ts';

/** What a person has let a model leave in their account: notes and files. Saving the same id again changes nothing. */
export class Keepsakes extends Owned {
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
  async notes(): Promise<Note[]> {
    const rows = await this.database
      .selectFrom('notes')
      .selectAll()
      .where('owner', '=', this.owner)
      .orderBy('updated_at')
      .execute();
    return rows.map(({ id, text, customer, updated_at }) => ({ id, text, customer, createdAt: iso(updated_at) }));
  }

  /** False at the limit or with memory off. The write checks both, as either may have come about since the approval. */
  async saveNote(id: string, run_id: string, text: string): Promise<boolean> {
    const others = this.database
      .selectFrom('notes')
      .select((notes) => notes.fn.countAll().as('count'))
      .where('owner', '=', this.owner);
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
  async removeNote(id: string): Promise<string> {
    const notes = this.database.deleteFrom('notes').where('owner', '=', this.owner).where('id', '=', id);
    return (await notes.returning('text').executeTakeFirst())?.text ?? notFound('note', id);
  }

  async saveDownload(id: string, run_id: string, { name, mediaType, content }: Download): Promise<void> {
    const row = { id, owner: this.owner, run_id, name, media_type: mediaType, content, updated_at: Date.now() };
    await this.database
      .insertInto('downloads')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async download(id: string): Promise<Download> {
    const downloads = this.database.selectFrom('downloads').select(['name', 'media_type as mediaType', 'content']);
    return (
      (await downloads.where('owner', '=', this.owner).where('id', '=', id).executeTakeFirst()) ??
      notFound('download', id)
    );
  }
}
