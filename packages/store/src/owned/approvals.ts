import { type Approval, type Principal, personOf } from '@bridle/api';
import { BridleError, ERASED, fileIdsIn, type JsonObject, parseJson, runTraits } from '@bridle/flow';
import { type RawBuilder, type Selectable, type SqlBool, sql } from 'kysely';
import { cursorNumber, iso, isoOrNull, type Page, type PageRequest, readPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { asGuest, asMember, type Purpose } from './deciders.ts';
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

/** The questions that a workspace's runs have asked, and the proposals of the flows that a person approves. The journal writes them. */
export class Approvals extends Owned {
  /** Those that wait, the oldest first; or those that no longer do, the newest first. */
  async list(
    reader: Principal,
    request: PageRequest & { run?: string; status: 'waiting' | 'decided' },
  ): Promise<Page<Approval> & { total: number }> {
    const isWaiting = request.status === 'waiting';
    const isWithin = await this.#reachOf(reader, isWaiting ? 'decide' : 'review');
    const matching = this.database
      .selectFrom('approvals')
      .where(isWithin)
      .where('open', '=', Number(isWaiting))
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
    const question = this.database
      .selectFrom('approvals')
      .leftJoin('flows', 'flows.id', 'approvals.flow_id')
      .select(['run_id as run', 'approvals.owner', 'node', 'tool', 'flows.slug as flow'])
      .where('approvals.id', '=', id);
    const found = await question.where(await this.#reachOf(reader, 'decide')).executeTakeFirst();
    if (found) return found;
    if (!(await question.where(await this.#reachOf(reader, 'review')).executeTakeFirst())) notFound('approval', id);
    throw new BridleError('forbidden', 'This flow names its approvers, so only they and owners may decide.');
  }

  /** The run of a question that this person may see, if what it shows has this file. */
  async naming(reader: Principal, id: string, file: string): Promise<{ run: string; owner: string } | undefined> {
    const question = this.database
      .selectFrom('approvals')
      .select(['run_id as run', 'approvals.owner', 'arguments'])
      .where('approvals.id', '=', id);
    const waiting = question.where('open', '=', 1).where(await this.#reachOf(reader, 'decide'));
    const found =
      (await waiting.executeTakeFirst()) ??
      (await question.where(await this.#reachOf(reader, 'review')).executeTakeFirst());
    return found && fileIdsIn(found.arguments).includes(file) ? found : undefined;
  }

  /** A key reaches another workspace's flows only from the workspace that came with its person's account. */
  async #reachOf(reader: Principal, purpose: Purpose): Promise<RawBuilder<SqlBool>> {
    const { id: userId } = personOf(reader);
    const here = sql<SqlBool>`(approvals.owner = ${this.owner} and ${asMember(reader, purpose)})`;
    if (reader.key !== undefined && this.owner !== userId) return here;
    const others = await this.database
      .selectFrom('flow_approvers')
      .innerJoin('flows', 'flows.id', 'flow_id')
      .select('flows.owner')
      .distinct()
      .where('approver', '=', userId)
      .where('flows.owner', '<>', this.owner)
      .execute();
    // Without an "or", an index gives the rows in order.
    if (others.length === 0) return here;
    const ids = sql.join(others.map(({ owner }) => owner));
    return sql`(${here} or (approvals.owner in (${ids}) and ${asGuest(reader, purpose)}))`;
  }
}
