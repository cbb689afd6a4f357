import type { BudgetScope, Spend } from '@bridle/flow';
import type { UsageDimension, UsageFigures } from '@bridle/flow/api';
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Tables } from '../tables.ts';
import { Owned } from './owned.ts';

export interface UsageFilter {
  /** On the hour. */
  from: number;
  to?: number;
  flow?: string;
  key?: string;
  customer?: string;
}

/** `interval` counts from the filter's start. `flowId` and `id` are empty for what had none. */
export type UsageRow = UsageFigures & { interval: number; flowId: string; id: string };

const columns = { flow: 'flow_id', node: 'node', tool: 'tool', key: 'key_id', customer: 'customer' } as const;

/** An account's hourly totals. The journal writes them, and they do not depend on the runs being kept. */
export class Usage extends Owned {
  async spentSince(scope: BudgetScope, subject: string, from: number): Promise<Spend> {
    const [{ credits = 0, tokens = 0 } = {}] = await this.sum({ from, [scope]: subject });
    return { credits, tokens };
  }

  /** Totals for each interval, each group, both or neither: by time, and then the highest spend first. */
  async sum(
    filter: UsageFilter,
    { milliseconds, by, most }: { milliseconds?: number; by?: UsageDimension; most?: number } = {},
  ): Promise<UsageRow[]> {
    const groups: Record<string, RawBuilder<unknown> | undefined> = {
      interval: milliseconds ? sql`(hour - ${sql.lit(filter.from)}) / ${sql.lit(milliseconds)}` : undefined,
      flowId: by === 'node' ? sql.ref('flow_id') : undefined,
      id: by && sql.ref(columns[by]),
    };
    const chosen = Object.entries(groups).flatMap(([name, group]) => (group ? [{ name, group }] : []));
    const rows = await this.#filtered(filter)
      .$if(by === 'node' || by === 'tool', (usage) => usage.where(by as 'node' | 'tool', '<>', ''))
      .select(chosen.map(({ name, group }) => group.as(name)))
      .select(({ fn }) => [
        fn.sum('credits').as('credits'),
        fn.sum('tokens').as('tokens'),
        fn.sum('runs').as('runs'),
        fn.sum('failures').as('failures'),
        fn.sum('milliseconds').as('milliseconds'),
      ])
      .$if(chosen.length > 0, (usage) => usage.groupBy(chosen.map(({ group }) => group)))
      .$if(groups.interval !== undefined, (usage) => usage.orderBy(groups.interval as RawBuilder<unknown>))
      .orderBy('credits', 'desc')
      .orderBy('tokens', 'desc')
      .orderBy('runs', 'desc')
      .$if(most !== undefined, (usage) => usage.limit(most as number))
      .execute();
    return rows.map(({ interval = 0, flowId = '', id = '', credits, tokens, runs, failures, milliseconds: spent }) => ({
      interval: Number(interval),
      flowId: String(flowId),
      id: String(id),
      credits: Number(credits),
      tokens: Number(tokens),
      runs: Number(runs),
      failures: Number(failures),
      meanMs: Number(runs) > 0 ? Math.round((10 * Number(spent)) / Number(runs)) / 10 : null,
    }));
  }

  /** The names of the account's flows and keys by id, deleted and revoked ones too. */
  async names(): Promise<Map<string, { name: string; slug?: string | null }>> {
    const { database, owner } = this;
    const flows = await database
      .selectFrom('flows')
      .select(['id', 'name', 'slug'])
      .where('owner', '=', owner)
      .execute();
    const keys = await database.selectFrom('api_keys').select(['id', 'name']).where('owner', '=', owner).execute();
    return new Map([...flows, ...keys].map((row) => [row.id, row]));
  }

  #filtered({ from, to, flow, key, customer }: UsageFilter): SelectQueryBuilder<Tables, 'usage', object> {
    let usage = this.database.selectFrom('usage').where('owner', '=', this.owner).where('hour', '>=', from);
    if (to !== undefined) usage = usage.where('hour', '<', to);
    if (flow !== undefined) usage = usage.where('flow_id', '=', flow);
    if (key !== undefined) usage = usage.where('key_id', '=', key);
    // The second condition lets the partial index serve.
    return customer ? usage.where('customer', '=', customer).where('customer', '<>', sql.lit('')) : usage;
  }
}
