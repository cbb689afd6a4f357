import type { LedgerEntry } from '@bridle/api';
import { cursorNumber, iso, type Page, type PageRequest, readPage } from '../page.ts';
import { Owned } from './owned.ts';
import { isOfRunOpenTo } from './personal.ts';

/** A workspace's charges. The journal writes them. */
export class Ledger extends Owned {
  totals(): Promise<{ balance: number | null; spent: number }> {
    const owners = this.database.selectFrom('owners').select(['balance', 'spent']);
    return owners.where('id', '=', this.owner).executeTakeFirstOrThrow();
  }

  /** The runs that last called a tool by one of its names and are still kept, but for others' chats. The newest first. */
  async latestRunsOf(names: string[], count: number, userId: string): Promise<string[]> {
    const charges = this.selectOwn('ledger').select('run_id').where('tool', 'in', names);
    const latest = charges.where(isOfRunOpenTo('ledger.run_id', userId)).orderBy('id', 'desc').limit(count);
    const kept = this.database.selectFrom('runs').select('id').where('id', 'in', latest);
    return (await kept.orderBy('id', 'desc').execute()).map(({ id }) => id);
  }

  /** The newest first. */
  async list(request: PageRequest & { from?: number; to?: number }): Promise<Page<LedgerEntry>> {
    const rows = this.selectOwn('ledger')
      .leftJoin('flows', 'flows.id', 'ledger.flow_id')
      .select(['ledger.id', 'run_id as run', 'slug as flow', 'name as flowName', 'node', 'tool', 'credits', 'at'])
      .select(['key_id as key', 'customer'])
      .where('at', '>=', request.from ?? 0)
      .where('at', '<', request.to ?? Number.MAX_SAFE_INTEGER)
      .where('ledger.id', '<', cursorNumber(request.cursor) ?? Number.MAX_SAFE_INTEGER)
      .orderBy('ledger.id', 'desc');
    return readPage(rows, request, 'id', ({ id: _, at, ...entry }) => ({ ...entry, at: iso(at) }));
  }
}
