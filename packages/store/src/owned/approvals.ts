import type { Approval } from '@bridle/api';
import { ERASED, type JsonObject, parseJson, runTraits } from '@bridle/flow';
import type { Selectable, SelectQueryBuilder } from 'kysely';
import { cursorNumber, iso, isoOrNull, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

type Row = Selectable<Tables['approvals']> &
  Record<'slug' | 'name' | 'conversation' | 'customer', string | null> &
  Record<'trigger' | 'email' | 'summary', string>;

function toApproval(row: Row, reader: string): Approval {
  const { id, kind, node, tool, message, detail, decision, decided_by: by, reason } = row;
  const trigger = row.trigger as Approval['trigger'];
  return {
    id,
    kind,
    run: row.run_id,
    flow: row.slug,
    flowName: row.name,
    owner: row.owner === reader ? null : row.email,
    chat: runTraits[trigger].isChatTurn ? row.conversation : null,
    trigger,
    customer: row.customer,
    node,
    tool,
    arguments: parseJson<JsonObject>(row.arguments),
    filled: row.filled === null ? null : parseJson<string[][]>(row.filled),
    isErased: row.summary === ERASED,
    request: row.request === null ? null : parseJson<JsonObject>(row.request),
    message,
    detail,
    createdAt: iso(row.created_at),
    expiresAt: isoOrNull(row.expires_at),
    answer: decision === null ? null : { decision, by, reason, at: iso(row.decided_at ?? 0) },
    outcome: row.outcome,
  };
}

/** The questions that an account's runs have asked, and the proposals of the flows that it approves. The journal writes them. */
export class Approvals extends Owned {
  /** Those that wait, the oldest first; or those that no longer do, the newest first. */
  async list(
    userId: string,
    request: PageRequest & { run?: string; status: 'waiting' | 'decided' },
  ): Promise<Page<Approval> & { total: number }> {
    const isWaiting = request.status === 'waiting';
    const ownAddress = this.database.selectFrom('user').select('email').where('user.id', '=', userId);
    const approved = await this.#approvedFlows(userId);
    const matching = this.#decidable(approved)
      .where('open', '=', Number(isWaiting))
      // Of another's history, an approver sees their own answers alone.
      .$if(!isWaiting && approved.length > 0, (query) =>
        query.where((where) => where('approvals.owner', '=', this.owner).or('decided_by', '=', ownAddress)),
      )
      // A chat turn does not wake to record that its proposal has expired.
      .$if(isWaiting, (query) =>
        query.where((where) => where('expires_at', 'is', null).or('expires_at', '>', Date.now())),
      )
      .$if(request.run !== undefined, (query) => query.where('run_id', '=', request.run as string));
    const cursor = cursorNumber(request.cursor);
    const rows = matching
      .innerJoin('runs', 'runs.id', 'approvals.run_id')
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .innerJoin('user', 'user.id', 'approvals.owner')
      .selectAll('approvals')
      .select('user.email')
      .select(['flows.slug', 'flows.name', 'runs.trigger', 'runs.conversation', 'runs.customer', 'runs.summary'])
      .$if(cursor !== undefined, (query) => query.where('number', isWaiting ? '>' : '<', cursor as number))
      .orderBy('number', isWaiting ? 'asc' : 'desc');
    const page = await readPage(rows, request, 'number', (row) => toApproval(row, this.owner));
    const { total } = await matching.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
    return { ...page, total: Number(total) };
  }

  /** A question that this person may decide. */
  async get(
    userId: string,
    id: string,
  ): Promise<{ run: string; owner: string; node: string; tool: string; flow: string | null }> {
    const found = await this.#decidable(await this.#approvedFlows(userId))
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .select(['run_id as run', 'approvals.owner', 'node', 'tool', 'flows.slug as flow'])
      .where('approvals.id', '=', id)
      .executeTakeFirst();
    return found ?? notFound('approval', id);
  }

  async #approvedFlows(userId: string): Promise<string[]> {
    const flows = this.database.selectFrom('flow_approvers').select('flow_id').where('approver', '=', userId);
    return (await flows.execute()).map(({ flow_id }) => flow_id);
  }

  /** An unknown outcome is settled by looking into the owner's systems, so it is not put to approvers. */
  #decidable(approved: string[]): SelectQueryBuilder<Tables, 'approvals', object> {
    return this.database.selectFrom('approvals').where((where) => {
      const own = where('approvals.owner', '=', this.owner);
      // Without the "or", an index gives the rows in order.
      if (approved.length === 0) return own;
      return own.or(where('approvals.flow_id', 'in', approved).and('approvals.kind', '=', 'approval'));
    });
  }
}
