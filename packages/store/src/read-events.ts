import { parseJson, type RunEvent, restoreEvents, type WithRepeats, yieldToEventLoop } from '@bridle/flow';
import { sql } from 'kysely';
import type { Database } from './tables.ts';

/** A longer row is fetched and parsed by itself, with a yield to the event loop before each. */
const SHORT_ROW_BYTES = 64 * 1024;

async function readLongRow(database: Database, runId: string, position: number): Promise<string> {
  await yieldToEventLoop();
  const query = database.selectFrom('run_events').select('events').where('run_id', '=', runId);
  const row = await query.where('position', '=', position).executeTakeFirst();
  await yieldToEventLoop();
  // Its run may have been removed meanwhile.
  return row?.events ?? '[]';
}

/** A run's events after a position, as they are stored, and their size. */
export async function readWritten(
  database: Database,
  runId: string,
  after: number,
): Promise<{ written: WithRepeats<RunEvent>[]; characters: number }> {
  const ifShort = sql<string | null>`case when octet_length(events) <= ${sql.lit(SHORT_ROW_BYTES)} then events end`;
  const rows = await database
    .selectFrom('run_events')
    .select(['position', ifShort.as('events')])
    .where('run_id', '=', runId)
    .where('position', '>=', after)
    .orderBy('position')
    .execute();
  const written: WithRepeats<RunEvent>[] = [];
  let characters = 0;
  for (const { position, events } of rows) {
    const text = events ?? (await readLongRow(database, runId, position));
    characters += text.length;
    for (const event of parseJson<RunEvent[]>(text)) written.push(event);
  }
  if (characters > SHORT_ROW_BYTES) await yieldToEventLoop();
  return { written, characters };
}

/** All of a run's events, whole. */
export async function readEvents(database: Database, runId: string): Promise<RunEvent[]> {
  return restoreEvents((await readWritten(database, runId, 0)).written);
}
