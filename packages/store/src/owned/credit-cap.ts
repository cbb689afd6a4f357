import type { ChangedGrant, Grant } from '@bridle/api';
import { BridleError, formatMoment } from '@bridle/flow';
import { type Selectable, sql } from 'kysely';
import { cursorNumber, iso, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

function toGrant(row: Selectable<Tables['grants']>): Grant {
  const { taken_back: credits, taken_back_by: by, taken_back_at: at } = row;
  const takenBack = credits === null ? null : { credits, by: by as string, at: iso(at as number) };
  return { id: String(row.id), credits: row.credits, by: row.created_by, at: iso(row.created_at), takenBack };
}

/**
 * A workspace's cap of credits, and the grants that raised it. The cap is stored as the balance that it leaves. Each change
 * needs a transaction, while no batch of charges is under way.
 */
export class CreditCap extends Owned {
  /** Null lifts it. */
  async set(cap: number | null): Promise<void> {
    const balance = cap === null ? null : sql<number>`case when spent < ${cap} then ${cap} - spent else 0 end`;
    await this.database.updateTable('owners').set({ balance }).where('id', '=', this.owner).execute();
  }

  /** The newest first. */
  grants(request: PageRequest): Promise<Page<Grant>> {
    const before = cursorNumber(request.cursor) ?? Number.MAX_SAFE_INTEGER;
    const rows = this.selectOwn('grants').selectAll().where('id', '<', before).orderBy('id', 'desc');
    return readPage(rows, request, 'id', toGrant);
  }

  async grant(credits: number, by: string): Promise<ChangedGrant> {
    const balance = await this.#add(credits, 'it needs no credits');
    const row = await this.database
      .insertInto('grants')
      .values({ owner: this.owner, credits, created_by: by, created_at: Date.now() })
      .returningAll()
      .executeTakeFirstOrThrow();
    return { ...toGrant(row), balance };
  }

  /** What is spent stays spent, so it takes no more than the balance. */
  async takeBack(grantId: string, by: string): Promise<ChangedGrant> {
    const id = /^\d{1,15}$/.test(grantId) ? Number(grantId) : -1;
    const found = this.selectOwn('grants').selectAll().where('id', '=', id);
    const row = (await found.executeTakeFirst()) ?? notFound('grant', grantId);
    if (row.taken_back_at !== null) {
      const detail = `${row.taken_back_by} already took this grant back, on ${formatMoment(row.taken_back_at)}.`;
      throw new BridleError('already_taken_back', detail);
    }
    const reason = 'there is nothing to take back';
    // Adding nothing locks the row, so that no commit changes the balance between reading it and lowering it.
    const credits = Math.min(row.credits, await this.#add(0, reason));
    const taken = { taken_back: credits, taken_back_by: by, taken_back_at: Date.now() };
    await this.updateOwn('grants').set(taken).where('id', '=', id).execute();
    return { ...toGrant({ ...row, ...taken }), balance: await this.#add(-credits, reason) };
  }

  async #add(credits: number, whyNot: string): Promise<number> {
    const { balance } = await this.database
      .updateTable('owners')
      .set((column) => ({ balance: column('balance', '+', credits) }))
      .where('id', '=', this.owner)
      .returning('balance')
      .executeTakeFirstOrThrow();
    if (balance === null) throw new BridleError('invalid_request', `This workspace has no cap, so ${whyNot}.`);
    return balance;
  }
}
