import { isDeepStrictEqual } from 'node:util';
import { ERASED, EventRestorer, eraseEvent, parseJson, type RunEvent } from '@bridle/flow';
import { applyChanges, heldBy, releasing } from '../files/holds.ts';
import type { Database } from '../tables.ts';

/** Stores what `change` makes of each event of these runs. */
export async function rewrite(
  database: Database,
  ids: string[],
  change: (event: RunEvent) => RunEvent[],
): Promise<void> {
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

/** Erases the payloads of runs that have ended. */
export async function eraseRuns(database: Database, ids: string[]): Promise<void> {
  await rewrite(database, ids, eraseEvent);
  const blank = { arguments: '{}', filled: null, request: null, message: null, detail: null, reason: null };
  await database.updateTable('approvals').set(blank).where('run_id', 'in', ids).execute();
  await applyChanges(database, (transaction) => releasing(transaction, heldBy(ids)));
  await database.deleteFrom('data_receipts').where('run_id', 'in', ids).execute();
  await database.deleteFrom('downloads').where('run_id', 'in', ids).execute();
  await database
    .updateTable('runs')
    .set({ summary: ERASED, search_text: null, conversation: null })
    .where('id', 'in', ids)
    .execute();
}
