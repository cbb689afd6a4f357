import { type Kysely, sql } from 'kysely';

/** Most flows have a success among their latest runs. For one that has none, there may be very many to read. */
const FIRST_PAGE_RUNS = 200;
const PAGE_RUNS = 5000;
/** Longer rows are read one at a time. */
const SHORT_ROW_BYTES = 8000;

async function eventsAt(database: Kysely<unknown>, id: string, position: number): Promise<string> {
  const { rows } = await sql<{ events: string }>`
    select events from run_events where run_id = ${id} and position = ${position}`.execute(database);
  return rows[0]?.events ?? '[]';
}

/** The status that a run's own respond node chose. Only the rows of events that may name one of 400 or more are read. */
async function errorStatuses(database: Kysely<unknown>, ids: string[]): Promise<Map<string, number>> {
  const { rows } = await sql<{ run_id: string; position: number; short: string | null }>`
    select run_id, position, case when octet_length(events) < ${sql.lit(SHORT_ROW_BYTES)} then events end as short
    from run_events
    where run_id in (${sql.join(ids)}) and (events like '%"responds":4%' or events like '%"responds":5%')`.execute(
    database,
  );
  const statuses = new Map<string, number>();
  for (const { run_id: id, position, short } of rows) {
    for (const event of JSON.parse(short ?? (await eventsAt(database, id, position)))) {
      const { responds, parent } = event.type === 'step.reused' ? event.step : event;
      if (responds >= 400 && parent === undefined) statuses.set(id, responds);
    }
  }
  return statuses;
}

/** Goes back to the flow's last real success. Nothing asks about the runs before that, so they are not read. */
async function markLatestRuns(database: Kysely<unknown>, flowId: string): Promise<void> {
  for (let [before, size] = ['~', FIRST_PAGE_RUNS]; ; size = PAGE_RUNS) {
    const { rows } = await sql<{ id: string }>`
      select id from runs where flow_id = ${flowId} and id < ${before} and status = 'succeeded' and version is not null
      order by id desc limit ${sql.lit(size)}`.execute(database);
    const ids = rows.map(({ id }) => id);
    if (ids.length === 0) return;
    const statuses = await errorStatuses(database, ids);
    for (const [status, runs] of Map.groupBy(statuses.keys(), (id) => statuses.get(id)))
      await sql`update runs set responds = ${status} where id in (${sql.join(runs)})`.execute(database);
    if (statuses.size < size) return;
    before = ids.at(-1) as string;
  }
}

/** The HTTP status that a run's flow chose, since one of 400 or more does not count for `run.lastSuccessAt`. */
export async function responses(database: Kysely<unknown>): Promise<void> {
  await database.schema.alterTable('runs').addColumn('responds', 'integer').execute();
  const { rows: flows } = await sql<{ id: string }>`select id from flows`.execute(database);
  for (const { id } of flows) await markLatestRuns(database, id);
}
