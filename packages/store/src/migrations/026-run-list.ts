import { filledPaths, searchTextOf, waitsOf } from '@bridle/engine/for-stores';
import { ERASED, foldEvents } from '@bridle/flow';
import { type Kysely, sql } from 'kysely';
import { readEvents } from '../read-events.ts';
import type { Database } from '../tables.ts';

const PAGE_RUNS = 1000;
/** A run that was over sooner has no wait worth telling from its work, so its events are not searched for one. */
const SHORTEST_WAIT_MILLISECONDS = 1000;

async function fillIn(database: Kysely<unknown>, id: string, isErased: boolean): Promise<void> {
  const state = foldEvents(await readEvents(database as Database, id));
  const { waited, parkedAt = null } = waitsOf(state);
  const text = isErased ? null : (searchTextOf(state) ?? null);
  await sql`update runs set search_text = ${text}, waited = ${waited}, parked_at = ${parkedAt}
    where id = ${id}`.execute(database);
  for (const step of state.steps.values()) {
    const paths = filledPaths(step);
    for (const question of (paths && step.questions) ?? [])
      await sql`update approvals set filled = ${JSON.stringify(paths)} where id = ${question.id}`.execute(database);
  }
}

/** What a failed run is found by, how long a run has waited, and which of a proposal's values a model chose. */
export async function runList(database: Kysely<unknown>): Promise<void> {
  const runs = database.schema.alterTable('runs');
  await runs.addColumn('waited', 'bigint', (column) => column.notNull().defaultTo(0)).execute();
  await runs.addColumn('parked_at', 'bigint').execute();
  await runs.addColumn('search_text', 'text').execute();
  await database.schema.alterTable('approvals').addColumn('filled', 'text').execute();

  const { rows: asking } = await sql<{ id: string }>`select distinct run_id as id from approvals`.execute(database);
  const haveAsked = new Set(asking.map(({ id }) => id));
  for (let after: string | undefined = ''; after !== undefined; ) {
    const { rows }: { rows: { id: string; summary: string; is_due: number }[] } = await sql<never>`
      select id, summary, case when status <> 'succeeded' or failed_calls > 0 then 1
        when ended_at - started_at < ${sql.lit(SHORTEST_WAIT_MILLISECONDS)} then 0
        when exists (select 1 from run_events where run_id = runs.id and events like '%"run.parked"%') then 1
        else 0 end as is_due
      from runs where id > ${after} order by id limit ${sql.lit(PAGE_RUNS)}`.execute(database);
    for (const { id, summary, is_due } of rows)
      if (is_due || haveAsked.has(id)) await fillIn(database, id, summary === ERASED);
    after = rows.at(-1)?.id;
  }
}
