import { type JsonObject, parseJson } from '@bridle/flow';
import type { Approval } from '@bridle/flow/api';
import type { Selectable } from 'kysely';
import { iso, type Page, type PageRequest, toPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

type Row = Selectable<Tables['approvals']> &
  Record<'slug' | 'name' | 'conversation' | 'customer', string | null> & { trigger: string };

function toApproval(row: Row): Approval {
  const { id, kind, node, tool, message, detail, decision, decided_by: by, reason } = row;
  return {
    id,
    kind,
    run: row.run_id,
    flow: row.slug,
    flowName: row.name,
    chat: row.trigger === 'chat' ? row.conversation : null,
    customer: row.customer,
    node,
    tool,
    arguments: parseJson<JsonObject>(row.arguments),
    request: row.request === null ? null : parseJson<JsonObject>(row.request),
    message,
    detail,
    createdAt: iso(row.created_at),
    expiresAt: row.expires_at === null ? null : iso(row.expires_at),
    answer: decision === null ? null : { decision, by, reason, at: iso(row.decided_at ?? 0) },
  };
}

/** The questions that an account's runs have asked. The journal writes them. */
export class Approvals extends Owned {
  /** Those that wait, the oldest first; or those that no longer do, the newest first. */
  async list(
    request: PageRequest & { run?: string; status: 'waiting' | 'decided' },
  ): Promise<Page<Approval> & { total: number }> {
    const isWaiting = request.status === 'waiting';
    const matching = this.database
      .selectFrom('approvals')
      .where('approvals.owner', '=', this.owner)
      .where('open', '=', Number(isWaiting))
      // A chat turn does not wake to record that its proposal has expired.
      .$if(isWaiting, (query) =>
        query.where((where) => where('expires_at', 'is', null).or('expires_at', '>', Date.now())),
      )
      .$if(request.run !== undefined, (query) => query.where('run_id', '=', request.run as string));
    const rows = await matching
      .innerJoin('runs', 'runs.id', 'approvals.run_id')
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .selectAll('approvals')
      .select(['flows.slug', 'flows.name', 'runs.trigger', 'runs.conversation', 'runs.customer'])
      .$if(request.cursor !== undefined, (query) =>
        query.where('number', isWaiting ? '>' : '<', Number(request.cursor) || 0),
      )
      .orderBy('number', isWaiting ? 'asc' : 'desc')
      .limit(request.limit + 1)
      .execute();
    const { total } = await matching.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
    return { ...toPage(rows, request, (row) => row.number, toApproval), total: Number(total) };
  }

  async runOf(id: string): Promise<string> {
    const query = this.database.selectFrom('approvals').select('run_id').where('owner', '=', this.owner);
    return (await query.where('id', '=', id).executeTakeFirst())?.run_id ?? notFound('approval', id);
  }
}
