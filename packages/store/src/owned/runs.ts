import { limits, type RunEvent, type RunStatus, runIdAt } from '@bridle/flow';
import type { RunSummary } from '@bridle/flow/api';
import { type SelectQueryBuilder, sql } from 'kysely';
import { readEvents } from '../journal.ts';
import { contains, iso, type Page, type PageRequest, toPage } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';

export interface RunFilter extends PageRequest {
  flowId?: string;
  status?: RunStatus;
  since?: number;
  customer?: string;
  /** A conversation of the chat. */
  chat?: string;
  /** A run's id, a customer, or part of the summary. */
  text?: string;
}

/** A run's row, with what only the server needs of it. */
export interface RunRecord {
  summary: RunSummary;
  definitionId: string;
  keyId: string | null;
  conversation: string | null;
}

type Row = Tables['runs'] & { slug: string | null; name: string | null };

function toSummary(row: Row): RunSummary {
  const { id, version, trigger, status, summary, customer, credits, tokens, failed_calls: failedCalls } = row;
  const times = { startedAt: iso(row.started_at), endedAt: row.ended_at === null ? null : iso(row.ended_at) };
  return {
    id,
    flow: row.slug,
    flowName: row.name,
    version,
    trigger,
    status,
    summary,
    customer,
    credits,
    tokens,
    failedCalls,
    ...times,
  };
}

/** An account's run history. The journal writes it. */
export class Runs extends Owned {
  async list(filter: RunFilter): Promise<Page<RunSummary>> {
    const { flowId, status, since, customer, chat, text, cursor, limit } = filter;
    let query = this.#select();
    if (flowId) query = query.where('runs.flow_id', '=', flowId);
    if (status) query = query.where('runs.status', '=', status);
    // Spelled as the partial index spells it, or the planner would not use that.
    if (status && status !== 'succeeded') query = query.where('runs.status', '<>', sql.lit('succeeded'));
    // The id, which is indexed, is made a moment before the run starts.
    if (since !== undefined)
      query = query.where('runs.id', '>=', runIdAt(since - 60_000)).where('runs.started_at', '>=', since);
    if (customer) query = query.where('runs.customer', '=', customer);
    if (chat) query = query.where('runs.conversation', '=', chat).where('runs.trigger', '=', 'chat');
    if (cursor) query = query.where('runs.id', '<', cursor);
    if (text) {
      const inSummary = contains('runs.summary', text);
      query = query.where((where) =>
        where.or([where('runs.id', '=', text), where('runs.customer', '=', text), inSummary]),
      );
    }
    const rows = await query
      .orderBy('runs.id', 'desc')
      .limit(limit + 1)
      .execute();
    return toPage(rows, filter, (row) => row.id, toSummary);
  }

  async get(id: string): Promise<RunRecord> {
    const row = (await this.#select().where('runs.id', '=', id).executeTakeFirst()) ?? notFound('run', id);
    return {
      summary: toSummary(row),
      definitionId: row.definition_id,
      keyId: row.key_id,
      conversation: row.conversation,
    };
  }

  /** Takes what `get` returned, which has shown whose run it is. */
  events(run: RunRecord): Promise<RunEvent[]> {
    return readEvents(this.database, run.summary.id);
  }

  /** When the last published run of a flow that succeeded had started. */
  async lastSuccessAt(flowId: string): Promise<string | undefined> {
    const published = this.#select().where('runs.flow_id', '=', flowId).where('runs.version', 'is not', null);
    const row = await published
      .where('runs.status', '=', 'succeeded')
      .orderBy('runs.id', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row && iso(row.started_at);
  }

  /** The run that an `Idempotency-Key` started on this flow, unless the key has expired. */
  byIdempotencyKey(flowId: string, key: string): Promise<{ id: string; fingerprint: string } | undefined> {
    return this.database
      .selectFrom('idempotency_keys as keys')
      .innerJoin('runs', 'runs.id', 'keys.run_id')
      .select(['runs.id', 'keys.fingerprint'])
      .where('runs.owner', '=', this.owner)
      .where('keys.flow_id', '=', flowId)
      .where('keys.key', '=', key)
      .where('keys.created_at', '>', Date.now() - limits.idempotencySeconds * 1000)
      .executeTakeFirst();
  }

  #select(): SelectQueryBuilder<Tables, 'runs', Row> {
    return this.database
      .selectFrom('runs')
      .leftJoin('flows', 'flows.id', 'runs.flow_id')
      .selectAll('runs')
      .select(['flows.slug', 'flows.name'])
      .where('runs.owner', '=', this.owner) as unknown as SelectQueryBuilder<Tables, 'runs', Row>;
  }
}
