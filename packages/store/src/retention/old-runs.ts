import { runIdAt, runTriggersWith } from '@bridle/flow';
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { HOUR } from '../usage-rows.ts';
import { BATCH_ROWS, type Pass } from './pass.ts';

/** About what a run's row and a row of its events take with their indexes, beside the texts in them. */
const RUN_BYTES = 450;
const EVENT_ROW_BYTES = 130;
const NEWEST_RUNS = 1000;

export interface OldRun {
  id: string;
  endedAt: number;
  bytes: number;
}

export interface Bounds {
  endedBefore: number;
  /** Spares the runs up to this id. */
  after?: string;
  /** Spares the runs from this id on. */
  sparedFrom?: string;
  /** Keeps the runs of a conversation that has gone on since `endedBefore`, for its agents' memory. */
  keepsMemory: boolean;
}

/** The files that would go with a run. */
const bytesOfFiles = sql`(
  select coalesce(sum(files.bytes), 0) from file_holds as own join files on files.id = own.file_id
  where own.holder = runs.id and not exists (select 1 from file_holds where file_id = own.file_id and holder <> runs.id))`;

function bytesOfRun({ gauge }: Pass): RawBuilder<number> {
  return sql`${sql.lit(RUN_BYTES)} + octet_length(runs.summary) + cast(${bytesOfFiles} as bigint) + (
    select coalesce(sum(${gauge.eventBytes} + ${sql.lit(EVENT_ROW_BYTES)}), 0) from run_events where run_id = runs.id)`;
}

/** Never true of a run that has not ended, a turn of a chat that still exists, or a schedule's latest run. */
function isRemovable({ endedBefore, keepsMemory }: Bounds): RawBuilder<SqlBool> {
  const isForgotten = sql`(runs.conversation is null or (
    select later.id from runs as later
    where later.owner = runs.owner and later.conversation = runs.conversation and later.id >= ${runIdAt(endedBefore)}
    order by later.id limit 1) is null)`;
  return sql`runs.ended_at < ${endedBefore}
    and (runs.trigger not in (${sql.join(runTriggersWith('isChatTurn'))}) or runs.conversation is null)
    and not exists (
      select 1 from schedules where flow_id = runs.flow_id and last_run_id = runs.id and next_at is not null)
    ${keepsMemory ? sql`and ${isForgotten}` : sql``}`;
}

/** The runs that may be removed, about in the order of their ends. Each query reads one stretch of ids, kept or not. */
export async function* oldRuns(pass: Pass, bounds: Bounds): AsyncGenerator<OldRun[]> {
  const { sparedFrom } = bounds;
  const youngFrom = runIdAt(bounds.endedBefore);
  const byEnd = (a: OldRun, b: OldRun): number => a.endedAt - b.endedAt;
  const stretches = pass.database
    .selectFrom('runs')
    .select(['id', 'started_at', 'ended_at as endedAt'])
    .select(sql<number | null>`case when ${isRemovable(bounds)} then ${bytesOfRun(pass)} end`.as('bytes'))
    .where('id', '<', sparedFrom !== undefined && sparedFrom < youngFrom ? sparedFrom : youngFrom)
    .orderBy('id')
    .limit(BATCH_ROWS);
  // A run that waited for long takes its place among those that began when it ended.
  let late: OldRun[] = [];
  for (let after = bounds.after ?? ''; ; await pass.pause()) {
    const stretch = await stretches.where('id', '>', after).execute();
    const last = stretch.at(-1);
    if (!last) break;
    after = last.id;
    const found = late.concat(stretch.filter(({ bytes }) => bytes !== null) as OldRun[]);
    const groups = Object.groupBy(found, ({ endedAt }) => (endedAt > last.started_at + HOUR ? 'later' : 'now'));
    late = groups.later ?? [];
    if (groups.now) yield groups.now.sort(byEnd);
  }
  yield late.sort(byEnd);
}

/** The lowest id among the newest runs that together take no more than some bytes. */
export async function startOfNewest(pass: Pass, mostBytes: number): Promise<string> {
  const newest = await pass.database
    .selectFrom('runs')
    .select(['id', bytesOfRun(pass).as('bytes')])
    .where('id', '<', runIdAt(pass.futureFrom))
    .orderBy('id', 'desc')
    .limit(NEWEST_RUNS)
    .execute();
  let start = runIdAt(pass.now);
  let total = 0;
  for (const { id, bytes } of newest) {
    total += bytes;
    if (total > mostBytes) break;
    start = id;
  }
  return start;
}
