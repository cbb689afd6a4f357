import type { StoredRun } from '@bridle/engine';
import { journalEntry } from '@bridle/engine/for-stores';
import { foldEvents, openQuestion, type RunEvent, type RunState } from '@bridle/flow';
import { nextTime } from '@bridle/flow/cron';
import { CompiledQuery } from 'kysely';
import { SqlJournal, type Statement } from '../journal.ts';
import { Timetable } from '../schedules/timetable.ts';
import type { Database } from '../tables.ts';
import { breathe, type OnProgress } from './installation.ts';

/** The runs that a backup caught before their end, by id. */
export interface Unfinished {
  cancelled: string[];
  /** These wait for a person, as before. */
  waiting: string[];
}

const error = {
  code: 'restored',
  detail: 'Restored from a backup, after which it may have gone on. Check what it did before you retry it.',
};

/** Stops all in a restored database that would go on by itself, since it may have done so already. */
export async function preventRepeats(transaction: Database, onProgress: OnProgress): Promise<Unfinished> {
  const now = Date.now();
  const commit = async (statements: Statement[]): Promise<void> => {
    for (const { sql, parameters } of statements)
      await transaction.executeQuery(CompiledQuery.raw(sql, [...parameters]));
  };
  const journal = new SqlJournal(transaction, { commit, purge: async () => undefined });
  const runs = await transaction.selectFrom('runs').select('id').where('ended_at', 'is', null).orderBy('id').execute();
  const unfinished: Unfinished = { cancelled: [], waiting: [] };
  for (const [index, { id }] of runs.entries()) {
    onProgress(`Unfinished runs, ${index} of ${runs.length}`);
    await breathe();
    const { header, events } = (await journal.load(id)) as StoredRun;
    if (waitsForPerson(foldEvents(events), now)) {
      unfinished.waiting.push(id);
      continue;
    }
    const event: RunEvent = { type: 'run.ended', status: 'cancelled', error, at: now };
    const ending = [{ event, json: JSON.stringify(event) }];
    await journal.commit([journalEntry(header, foldEvents([...events, event]), events.length, ending)]);
    unfinished.cancelled.push(id);
  }
  await skipDueTimes(transaction, now);
  await transaction.updateTable('alerts').set({ pending: 0, claimed: 0 }).execute();
  return unfinished;
}

function waitsForPerson({ status, wakesAt, unfinished }: RunState, now: number): boolean {
  return status === 'waiting' && (wakesAt === undefined || wakesAt > now) && unfinished.values().some(openQuestion);
}

async function skipDueTimes(transaction: Database, now: number): Promise<void> {
  const { count } = await transaction
    .selectFrom('schedules')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  // One that waits to be tried again is due later than its time.
  await transaction
    .updateTable('schedules')
    .set(({ ref }) => ({ due_at: ref('next_at'), obstacle: null }))
    .execute();
  for (const { flowId, schedule } of await new Timetable(transaction).due(now, count)) {
    const next = nextTime(schedule, now) ?? null;
    await transaction
      .updateTable('schedules')
      .set({ next_at: next, due_at: next })
      .where('flow_id', '=', flowId)
      .where('id', '=', schedule.id)
      .execute();
  }
}
