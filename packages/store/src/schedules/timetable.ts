import { limits, parseJson, type RunStatus } from '@bridle/flow';
import type { MissReason, Schedule } from '@bridle/flow/triggers/schedule';
import type { Database } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { raiseAlerts } from './raise-alerts.ts';

/** What keeps a time from firing. */
export interface Obstacle {
  reason: MissReason;
  detail: string;
}

export interface DueSchedule {
  owner: string;
  isOwnerDisabled: boolean;
  flowId: string;
  slug: string;
  schedule: Schedule;
  /** The time that is due. */
  time: number;
  /** What the last attempt at it met. */
  obstacle: Obstacle | undefined;
  /** Of the run that it last started. */
  lastStatus: RunStatus | null;
}

/** What became of a due time. */
export interface Move {
  due: DueSchedule;
  next: number | undefined;
  run?: string;
  miss?: Obstacle & { count: number };
  /** The time stays, and is tried again. */
  retry?: { at: number; obstacle: Obstacle };
}

async function recordMiss(database: Database, due: DueSchedule, miss: NonNullable<Move['miss']>): Promise<void> {
  const { owner, flowId, schedule, time } = due;
  const { reason, detail, count } = miss;
  await database
    .insertInto('schedule_misses')
    .values({ owner, flow_id: flowId, schedule_id: schedule.id, scheduled_at: time, count, reason, detail })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const ofFlow = database.selectFrom('schedule_misses').select('scheduled_at').where('flow_id', '=', flowId);
  const oldestKept = ofFlow
    .orderBy('scheduled_at', 'desc')
    .limit(1)
    .offset(limits.keptMisses - 1);
  await database
    .deleteFrom('schedule_misses')
    .where('flow_id', '=', flowId)
    .where('scheduled_at', '<', oldestKept)
    .execute();
  const event = { at: time, schedule: schedule.id, code: reason, missed: count };
  await raiseAlerts(database, { flowId, kind: 'schedule_missed' }, [event]).execute();
}

async function move(database: Database, { due, next, run, miss, retry }: Move): Promise<void> {
  const { numUpdatedRows } = await database
    .updateTable('schedules')
    .set({
      next_at: next ?? null,
      due_at: retry?.at ?? next ?? null,
      obstacle: retry ? JSON.stringify(retry.obstacle) : null,
      ...(run && { last_at: due.time, last_run_id: run }),
    })
    .where('flow_id', '=', due.flowId)
    .where('id', '=', due.schedule.id)
    .where('next_at', '=', due.time)
    .executeTakeFirst();
  if (miss && numUpdatedRows) await recordMiss(database, due, miss);
}

/** The next times of every workspace's schedules. */
export class Timetable {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** The longest due first. */
  async due(now: number, limit: number): Promise<DueSchedule[]> {
    const rows = await this.#database
      .selectFrom('schedules')
      .innerJoin('flows', 'flows.id', 'schedules.flow_id')
      .innerJoin('owners', 'owners.id', 'schedules.owner')
      .leftJoin('runs', 'runs.id', 'schedules.last_run_id')
      .selectAll('schedules')
      .select(['flows.slug', 'owners.disabled', 'runs.status'])
      .where('schedules.due_at', '<=', now)
      .orderBy('schedules.due_at')
      .limit(limit)
      .execute();
    return rows.map((row) => ({
      owner: row.owner,
      isOwnerDisabled: row.disabled === 1,
      flowId: row.flow_id,
      slug: row.slug as string,
      schedule: parseJson<Schedule>(row.body),
      time: row.next_at as number,
      obstacle: row.obstacle ? parseJson<Obstacle>(row.obstacle) : undefined,
      lastStatus: row.status,
    }));
  }

  async next(): Promise<number | undefined> {
    const waiting = this.#database.selectFrom('schedules').select('due_at').where('due_at', 'is not', null);
    return (await waiting.orderBy('due_at').limit(1).executeTakeFirst())?.due_at ?? undefined;
  }

  /** Makes each move, with its miss and its alert, unless another server or a new version has moved that time already. */
  async move(moves: readonly Move[]): Promise<void> {
    const place = ({ due }: Move): string => `${due.flowId} ${due.schedule.id}`;
    // In one order, so that two servers' transactions cannot wait for each other.
    const ordered = moves.toSorted((a, b) => (place(a) < place(b) ? -1 : 1));
    await inTransaction(this.#database, async (transaction) => {
      for (const each of ordered) await move(transaction, each);
    });
  }
}
