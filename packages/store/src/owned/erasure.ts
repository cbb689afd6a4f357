import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ERASED, EventRestorer, eraseEvent, parseJson, type RunEvent, withoutNote } from '@bridle/flow';
import type { SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { Owned } from './owned.ts';

/** Whose runs: a customer's, or those of a chat. */
export type RunSubject = { customer: string } | { conversation: string };

type RunIds = SelectQueryBuilder<Tables, 'runs', { id: string }>;

const RUNS_PER_TRANSACTION = 100;

async function rewrite(database: Database, ids: string[], change: (event: RunEvent) => RunEvent[]): Promise<void> {
  for (const id of ids) {
    const rows = await database
      .selectFrom('run_events')
      .selectAll()
      .where('run_id', '=', id)
      .orderBy('position')
      .execute();
    const restorer = new EventRestorer();
    const before = rows.map(({ events }) => parseJson<RunEvent[]>(events).map((event) => restorer.restore(event)));
    const after = before.map((events) => events.flatMap(change));
    // Once any event changes, all are written whole, since others may repeat a part of it.
    if (isDeepStrictEqual(before, after)) continue;
    for (const [index, { position, events }] of rows.entries()) {
      const changed = JSON.stringify(after[index]);
      if (changed === events) continue;
      const row = database.updateTable('run_events').where('run_id', '=', id).where('position', '=', position);
      await row.set({ events: changed }).execute();
    }
  }
}

async function eraseRuns(database: Database, ids: string[]): Promise<void> {
  await rewrite(database, ids, eraseEvent);
  const blank = { arguments: '{}', request: null, message: null, detail: null, reason: null };
  await database.updateTable('approvals').set(blank).where('run_id', 'in', ids).execute();
  await database.deleteFrom('downloads').where('run_id', 'in', ids).execute();
  await database.updateTable('runs').set({ summary: ERASED, conversation: null }).where('id', 'in', ids).execute();
}

/** Takes data out of an account's history. */
export class Erasure extends Owned {
  async unfinishedRuns(subject: RunSubject): Promise<string[]> {
    return (await this.#runsOf(subject).where('ended_at', 'is', null).execute()).map(({ id }) => id);
  }

  /** Erases the payloads of the ended runs, a few at a time, and says how many runs, notes and test cases there were. */
  async erase(subject: RunSubject): Promise<number> {
    let count = 0;
    // Notes are meant to outlive their conversation, and test cases their run, but neither their customer.
    if ('customer' in subject) {
      for (const table of ['notes', 'test_cases'] as const) {
        const rows = this.database.deleteFrom(table).where('owner', '=', this.owner);
        count += Number((await rows.where('customer', '=', subject.customer).executeTakeFirst()).numDeletedRows);
      }
    }
    return count + (await this.#inBatches(this.#runsOf(subject).where('ended_at', 'is not', null), eraseRuns));
  }

  /** Takes a note out of the chat turns that were told of it. */
  async forgetNote(text: string): Promise<void> {
    const turns = this.database.selectFrom('runs').select('id').where('owner', '=', this.owner);
    await this.#inBatches(turns.where('conversation', 'is not', null).where('trigger', '=', 'chat'), (database, ids) =>
      rewrite(database, ids, (event) => [withoutNote(event, text)]),
    );
  }

  async #inBatches(runs: RunIds, change: (database: Database, ids: string[]) => Promise<void>): Promise<number> {
    const ids = (await runs.execute()).map(({ id }) => id);
    for (let first = 0; first < ids.length; first += RUNS_PER_TRANSACTION) {
      const batch = ids.slice(first, first + RUNS_PER_TRANSACTION);
      await this.database.transaction().execute((transaction) => change(transaction, batch));
      await nextTurn();
    }
    return ids.length;
  }

  #runsOf(subject: RunSubject): RunIds {
    const runs = this.database.selectFrom('runs').select('id').where('owner', '=', this.owner);
    if ('customer' in subject) return runs.where('customer', '=', subject.customer);
    return runs.where('conversation', '=', subject.conversation).where('trigger', '=', 'chat');
  }
}
