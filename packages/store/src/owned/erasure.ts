import { setImmediate as nextTurn } from 'node:timers/promises';
import { ERASED, eraseEvent, parseJson, type RunEvent } from '@bridle/flow';
import type { Database } from '../tables.ts';
import { Owned } from './owned.ts';

const RUNS_PER_TRANSACTION = 100;

async function eraseRuns(database: Database, ids: string[]): Promise<void> {
  for (const id of ids) {
    for (const { position, events } of await database
      .selectFrom('run_events')
      .selectAll()
      .where('run_id', '=', id)
      .execute()) {
      const erased = JSON.stringify(parseJson<RunEvent[]>(events).flatMap(eraseEvent));
      await database
        .updateTable('run_events')
        .set({ events: erased })
        .where('run_id', '=', id)
        .where('position', '=', position)
        .execute();
    }
  }
  await database
    .updateTable('approvals')
    .set({ arguments: '{}', request: null, detail: null })
    .where('run_id', 'in', ids)
    .execute();
  await database.updateTable('runs').set({ summary: ERASED, conversation: null }).where('id', 'in', ids).execute();
}

/** Takes a customer's data out of an account's history. */
export class Erasure extends Owned {
  async unfinishedRuns(customer: string): Promise<string[]> {
    const runs = this.database
      .selectFrom('runs')
      .select('id')
      .where('owner', '=', this.owner)
      .where('customer', '=', customer);
    return (await runs.where('ended_at', 'is', null).execute()).map(({ id }) => id);
  }

  /** Erases the payloads of their ended runs, a few at a time, and says how many runs they had. */
  async erase(customer: string): Promise<number> {
    const runs = this.database
      .selectFrom('runs')
      .select('id')
      .where('owner', '=', this.owner)
      .where('customer', '=', customer);
    const ids = (await runs.where('ended_at', 'is not', null).execute()).map(({ id }) => id);
    for (let first = 0; first < ids.length; first += RUNS_PER_TRANSACTION) {
      const batch = ids.slice(first, first + RUNS_PER_TRANSACTION);
      await this.database.transaction().execute((transaction) => eraseRuns(transaction, batch));
      await nextTurn();
    }
    return ids.length;
  }
}
