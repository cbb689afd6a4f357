import { type Approval, hasPermission, type Principal, personOf } from '@bridle/api';
import { ERASED, type JsonObject, parseJson, runTraits } from '@bridle/flow';
import type { Selectable, SelectQueryBuilder } from 'kysely';
import { cursorNumber, iso, isoOrNull, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

type Row = Selectable<Tables['approvals']> &
  Record<'slug' | 'name' | 'conversation' | 'customer', string | null> &
  Record<'trigger' | 'workspace' | 'summary', string>;

function toApproval(row: Row, reader: string): Approval {
  const { id, kind, node, tool, message, detail, decision, decided_by: by, reason } = row;
  const trigger = row.trigger as Approval['trigger'];
  return {
    id,
    kind,
    run: row.run_id,
    flow: row.slug,
    flowName: row.name,
    owner: row.owner === reader ? null : row.workspace,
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

/** What one person may decide. */
interface Reach {
  /** Every question of the workspace. */
  isWhole: boolean;
  /** The flows, of any workspace, whose proposals they may decide besides. */
  flows: string[];
}

/** The questions that a workspace's runs have asked, and the proposals of the flows that a person approves. The journal writes them. */
export class Approvals extends Owned {
  /** Those that wait, the oldest first; or those that no longer do, the newest first. */
  async list(
    reader: Principal,
    request: PageRequest & { run?: string; status: 'waiting' | 'decided' },
  ): Promise<Page<Approval> & { total: number }> {
    const isWaiting = request.status === 'waiting';
    const reach = await this.#reachOf(reader);
    const matching = this.#decidable(reach)
      .where('open', '=', Number(isWaiting))
      // Of the history, an approver sees their own answers alone.
      .$if(!isWaiting && reach.flows.length > 0, (query) =>
        query.where((where) => {
          const { email } = personOf(reader);
          const removed = where.selectFrom('removed_people').select('id').where('email', '=', email);
          const wasAnothers = where.exists(removed.whereRef('removed_at', '>=', 'decided_at'));
          const theirs = where.parens(where('decided_by', '=', email).and(where.not(wasAnothers)));
          return reach.isWhole ? theirs.or('approvals.owner', '=', this.owner) : theirs;
        }),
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
      .innerJoin('owners', 'owners.id', 'approvals.owner')
      .selectAll('approvals')
      .select('owners.name as workspace')
      .select(['flows.slug', 'flows.name', 'runs.trigger', 'runs.conversation', 'runs.customer', 'runs.summary'])
      .$if(cursor !== undefined, (query) => query.where('number', isWaiting ? '>' : '<', cursor as number))
      .orderBy('number', isWaiting ? 'asc' : 'desc');
    const page = await readPage(rows, request, 'number', (row) => toApproval(row, this.owner));
    const { total } = await matching.select(({ fn }) => fn.countAll().as('total')).executeTakeFirstOrThrow();
    return { ...page, total: Number(total) };
  }

  /** A question that this person may decide. */
  async get(
    reader: Principal,
    id: string,
  ): Promise<{ run: string; owner: string; node: string; tool: string; flow: string | null }> {
    const found = await this.#decidable(await this.#reachOf(reader))
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .select(['run_id as run', 'approvals.owner', 'node', 'tool', 'flows.slug as flow'])
      .where('approvals.id', '=', id)
      .executeTakeFirst();
    return found ?? notFound('approval', id);
  }

  /**
   * A flow's named approvers may decide its proposals. Where it names none, so may the workspace's approvers. A key
   * reaches another workspace's flows only from the workspace that came with its person's account.
   */
  async #reachOf(reader: Principal): Promise<Reach> {
    const { id: userId } = personOf(reader);
    const isWhole = hasPermission(reader, 'edit');
    const named = this.database.selectFrom('flow_approvers').select('flow_id as id');
    const ownFlows = this.selectOwn('flows').select('id');
    const theirs = await named
      .where('approver', '=', userId)
      .$if(reader.key !== undefined && this.owner !== userId, (query) => query.where('flow_id', 'in', ownFlows))
      .execute();
    const unnamed = isWhole ? [] : await ownFlows.where('id', 'not in', named).execute();
    return { isWhole, flows: [...theirs, ...unnamed].map(({ id }) => id) };
  }

  /** An unknown outcome is settled by looking into the workspace's systems, so it is not put to approvers. */
  #decidable({ isWhole, flows }: Reach): SelectQueryBuilder<Tables, 'approvals', object> {
    return this.database.selectFrom('approvals').where((where) => {
      // Without an "or", an index gives the rows in order.
      const parts = isWhole ? [where('approvals.owner', '=', this.owner)] : [];
      if (flows.length === 0) return where.or(parts);
      return where.or([...parts, where('approvals.flow_id', 'in', flows).and('approvals.kind', '=', 'approval')]);
    });
  }
}
