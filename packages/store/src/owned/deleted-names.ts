import type { Tables } from '../tables.ts';
import { Owned } from './owned.ts';

type Kind = Tables['deleted_names']['kind'];

/** The last deletion under a name. */
export interface Deletion {
  at: number;
  /** The highest version that it had. A later tool's versions go on from there. */
  lastVersion: number;
}

/** The names of a workspace's deleted tools and flows, which old versions and runs may still refer to. */
export class DeletedNames extends Owned {
  async find(kind: Kind, name: string): Promise<Deletion | undefined> {
    return this.selectOwn('deleted_names')
      .select(['deleted_at as at', 'last_version as lastVersion'])
      .where((is) => is.and({ kind, name }))
      .executeTakeFirst();
  }

  async remove(kind: Kind, name: string): Promise<void> {
    await this.deleteOwn('deleted_names')
      .where((is) => is.and({ kind, name }))
      .execute();
  }

  async add(kind: Kind, name: string, last_version: number): Promise<void> {
    await this.upsertOwn('deleted_names', { kind, name }, { last_version, deleted_at: Date.now() });
  }
}
