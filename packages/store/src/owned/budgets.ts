import type { StoredBudget } from '@bridle/api';
import type { FlowName, LiveBudget, ReadReservations } from '@bridle/engine';
import { type Budget, budget, type FlowFile, startOf } from '@bridle/flow';
import { sql } from 'kysely';
import { isPostgres } from '../open-storage.ts';
import { NOW } from '../postgres/lease.ts';
import { Definitions } from './definitions.ts';
import { isLiveVersion } from './flows.ts';
import { notFound, Owned } from './owned.ts';

type Scope = StoredBudget['scope'];

/** The budget on the start node of a flow. Undefined if it is not a valid one. */
export function budgetOf(flow: FlowFile): Budget | undefined {
  return budget.safeParse(startOf(flow)?.config.budget ?? {}).data;
}

/** The budgets of a workspace's flows, keys and customers, and what is reserved of them. */
export class Budgets extends Owned {
  async list(): Promise<Omit<StoredBudget, 'spent'>[]> {
    const rows = await this.selectOwn('budgets').selectAll().orderBy('scope').orderBy('subject').execute();
    return rows.map(({ scope, subject, body }) => ({ scope, subject, budget: JSON.parse(body) }));
  }

  async live(flow: FlowName): Promise<LiveBudget | undefined> {
    const { database, owner } = this;
    const found = await this.selectOwn('flows')
      .innerJoin('flow_versions as live', (join) => join.on(isLiveVersion))
      .select(['flows.id', 'live.definition_id'])
      .where((row) => ('id' in flow ? row('flows.id', '=', flow.id) : row('slug', '=', flow.slug)))
      .executeTakeFirst();
    if (!found) return undefined;
    return {
      id: found.id,
      budget: budgetOf(await new Definitions(database, owner).get<FlowFile>(found.definition_id)),
    };
  }

  async draft(flowId: string): Promise<Budget | undefined> {
    const found = await this.selectOwn('flows').select('draft').where('id', '=', flowId).executeTakeFirst();
    return found && budgetOf(JSON.parse(found.draft));
  }

  async reservations(): ReturnType<ReadReservations> {
    const { database, owner } = this;
    const liveHolder = isPostgres(database)
      ? sql<string | null>`(select id from processes where id = holder and expires_at > ${sql.raw(NOW)})`
      : sql<null>`null`;
    const rows = await this.selectOwn('reservations').selectAll().select(liveHolder.as('live_holder')).execute();
    return rows.map(({ id, flow_ids, key_id, customer, provider, live_holder, tokens, input, output, at }) => ({
      id,
      owner,
      flowIds: JSON.parse(flow_ids),
      keyId: key_id ?? undefined,
      customer: customer ?? undefined,
      sharedProvider: provider ?? undefined,
      holder: live_holder ?? undefined,
      tokens,
      input,
      output,
      at,
    }));
  }

  async put(scope: Scope, subject: string, budget: Budget): Promise<void> {
    await this.upsertOwn('budgets', { scope, subject }, { body: JSON.stringify(budget) });
  }

  async remove(scope: Scope, subject: string): Promise<void> {
    const own = this.deleteOwn('budgets');
    const { numDeletedRows } = await own.where('scope', '=', scope).where('subject', '=', subject).executeTakeFirst();
    if (!numDeletedRows) notFound('budget', subject);
  }
}
