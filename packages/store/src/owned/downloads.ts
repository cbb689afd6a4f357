import type { Download } from '@bridle/tools';
import { notFound, Owned } from './owned.ts';
import { isOfRunOpenTo } from './personal.ts';

/** The files that a person has let a model save. Saving the same id again changes nothing. */
export class Downloads extends Owned {
  async save(id: string, run_id: string, { name, mediaType, content }: Download): Promise<void> {
    await this.insertOwn('downloads', { id, run_id, name, media_type: mediaType, content, updated_at: Date.now() });
  }

  /** A flow's file, or one of this person's chats. */
  async get(id: string, userId: string): Promise<Download> {
    const downloads = this.selectOwn('downloads')
      .select(['name', 'media_type as mediaType', 'content'])
      .where(isOfRunOpenTo('downloads.run_id', userId));
    return (await downloads.where('id', '=', id).executeTakeFirst()) ?? notFound('download', id);
  }
}
