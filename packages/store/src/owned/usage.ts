import type { UsageDimension } from '@bridle/api';
import { type BudgetScope, type Spend, yieldToEventLoop } from '@bridle/flow';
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

const amounts = ['credits', 'tokens', 'runs', 'failures', 'milliseconds'] as const;
export type UsageAmounts = Record<(typeof amounts)[number], number>;

/** `interval` counts from the filter's start. `flowId` and `id` are empty for what had none. */
export type UsageRow = UsageAmounts & { interval: number; flowId: string; id: string };

const columns = { flow: 'flow_id', node: 'node', tool: 'tool', key: 'key_id', customer: 'customer' } as const;

/** About how many rows one query reads. Nothing else is served while it does. */
const ROWS_PER_SLICE = 10_000;

/** The sum of some rows. */
export function addUp(rows: UsageAmounts[]): UsageAmounts {
  const total = { credits: 0, tokens: 0, runs: 0, failures: 0, milliseconds: 0 };
  for (const row of rows) for (const amount of amounts) total[amount] += row[amount];
  return total;
}

/** A workspace's hourly totals. The journal writes them, and they do not depend on the runs being kept. */
export class Usage extends Owned {
  async spent(scope: Exclude<BudgetScope, 'provider'>, subject: string, from: number, to?: number): Promise<Spend> {
    const [[{ credits = 0, tokens = 0 } = {}], called] = await Promise.all([
      this.sum({ from, to, [scope]: subject }),
      scope === 'flow' ? this.#spentAsSubFlow(subject, from, to) : undefined,
    ]);
    return { credits: credits + Number(called?.credits ?? 0), tokens: tokens + Number(called?.tokens ?? 0) };
  }

  /** Totals for each interval, each group, both or neither, the highest spend first. */
  async sum(
    filter: UsageFilter,
    { milliseconds, by }: { milliseconds?: number; by?: UsageDimension } = {},
  ): Promise<UsageRow[]> {
    const groups: Record<string, RawBuilder<unknown> | undefined> = {
      interval: milliseconds ? sql`(hour - ${sql.lit(filter.from)}) / ${sql.lit(milliseconds)}` : undefined,
      flowId: by === 'node' ? sql.ref('flow_id') : undefined,
      id: by && sql.ref(columns[by]),
    };
    const chosen = Object.entries(groups).flatMap(([name, group]) => (group ? [{ name, group }] : []));
    const totals = new Map<string, UsageRow>();
    for await (const slice of this.#slices(filter)) {
      const rows = await this.#filtered(slice)
        .$if(by === 'node' || by === 'tool', (usage) => usage.where(by as 'node' | 'tool', '<>', ''))
        .select(chosen.map(({ name, group }) => group.as(name)))
        .select(({ fn }) => amounts.map((amount) => fn.sum(amount).as(amount)))
        .$if(chosen.length > 0, (usage) => usage.groupBy(chosen.map(({ group }) => group)))
        .execute();
      for (const row of rows) {
        const { interval = 0, flowId = '', id = '' } = row;
        const total = totals.getOrInsertComputed(`${interval}\n${flowId}\n${id}`, () => ({
          interval: Number(interval),
          flowId: String(flowId),
          id: String(id),
          ...addUp([]),
        }));
        for (const amount of amounts) total[amount] += Number(row[amount]);
      }
    }
    return [...totals.values()].sort((a, b) => b.credits - a.credits || b.tokens - a.tokens || b.runs - a.runs);
  }

  /** The names of the workspace's flows and keys by id, deleted and revoked ones too. */
  async names(): Promise<Map<string, { name: string; slug?: string | null }>> {
    const flows = await this.selectOwn('flows').select(['id', 'name', 'slug']).execute();
    const keys = await this.selectOwn('api_keys').select(['id', 'name']).execute();
    return new Map([...flows, ...keys].map((row) => [row.id, row]));
  }

  #spentAsSubFlow(flowId: string, from: number, to?: number): Promise<Record<keyof Spend, unknown> | undefined> {
    return this.selectOwn('sub_flow_usage')
      .select(({ fn }) => [fn.sum('credits').as('credits'), fn.sum('tokens').as('tokens')])
      .where('flow_id', '=', flowId)
      .where('hour', '>=', from)
      .$if(to !== undefined, (hours) => hours.where('hour', '<', to as number))
      .executeTakeFirst();
  }

  /**
   * Cuts a filter's time into whole hours, and yields to the event loop between slices. The newest comes first and at
   * once: a budget counts in memory all that is spent from then on, and must not find it here too.
   */
  async *#slices(filter: UsageFilter): AsyncGenerator<UsageFilter> {
    const { from, customer } = filter;
    for (let { to } = filter; ; await yieldToEventLoop()) {
      // Only these conditions have an index, so they decide how many rows are read.
      const hours = this.#filtered({ from, to, customer }).select('hour').orderBy('hour', 'desc');
      const last = await hours.limit(1).offset(ROWS_PER_SLICE).executeTakeFirst();
      yield { ...filter, from: last?.hour ?? from, to };
      if (!last) return;
      to = last.hour;
    }
  }

  #filtered({ from, to, flow, key, customer }: UsageFilter): SelectQueryBuilder<Tables, 'usage', object> {
    let usage = this.selectOwn('usage').where('hour', '>=', from);
    if (to !== undefined) usage = usage.where('hour', '<', to);
    if (flow !== undefined) usage = usage.where('flow_id', '=', flow);
    if (key !== undefined) usage = usage.where('key_id', '=', key);
    // The second condition lets the partial index serve.
    return customer ? usage.where('customer', '=', customer).where('customer', '<>', sql.lit('')) : usage;
  }
}
