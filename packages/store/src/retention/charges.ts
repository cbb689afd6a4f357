import { sql } from 'kysely';
import { BATCH_ROWS, type Pass, type PassReport } from './pass.ts';
import { DAY, isMisdated } from './slow-spells.ts';

/** The share of the size limit that the ledger may take, so that it leaves room for runs. */
const LEDGER_SHARE = 0.5;
/** About what a line takes with its indexes, beside the texts in it. */
const LINE_BYTES = 180;
const TEXTS = ['owner', 'run_id', 'flow_id', 'key_id', 'customer', 'node', 'tool'];

/** Removes the ledger's oldest lines. Balances and totals are kept apart from it. */
async function removeBelow(
  pass: Pass,
  column: 'at' | 'id',
  bound: number,
  { removed }: PassReport,
  isMisplaced: (at: number) => boolean = () => false,
): Promise<void> {
  const oldest = pass.database.selectFrom('ledger').select(['id', 'at']).orderBy('id').limit(BATCH_ROWS);
  for (let after = 0; ; await pass.pause()) {
    const lines = await oldest.where('id', '>', after).execute();
    const ids = lines.filter((line) => line[column] < bound && !isMisplaced(line.at)).map(({ id }) => id);
    if (ids.length === 0) {
      // Lines from a wrong clock must not shield the ones after them.
      const last = lines.at(-1);
      if (!last || !isMisplaced(last.at)) return;
      after = last.id;
      continue;
    }
    await pass.write([pass.database.deleteFrom('ledger').where('id', 'in', ids).where(column, '<', bound)]);
    removed.charges += ids.length;
  }
}

export function removeChargesByAge(pass: Pass, days: number, report: PassReport): Promise<void> {
  const isMisplaced = (at: number): boolean => at > pass.futureFrom || isMisdated(pass.slowSpells, at, days);
  return removeBelow(pass, 'at', pass.trustedNow - days * DAY, report, isMisplaced);
}

/** Keeps the ledger to its share of some bytes. Its size is told from its ids and its newest lines, without reading it. */
export async function removeChargesBySize(pass: Pass, limit: number, report: PassReport): Promise<void> {
  const share = limit * LEDGER_SHARE;
  if ((await pass.gauge.glance()).files <= share) return;
  const lengths = TEXTS.map((column) => sql`coalesce(octet_length(${sql.ref(column)}), 0)`);
  const newest = await pass.database
    .selectFrom('ledger')
    .select(['id', sql<number>`${sql.join(lengths, sql` + `)}`.as('bytes')])
    .orderBy('id', 'desc')
    .limit(BATCH_ROWS)
    .execute();
  if (!newest[0]) return;
  const lineBytes = LINE_BYTES + newest.reduce((sum, { bytes }) => sum + bytes, 0) / newest.length;
  await removeBelow(pass, 'id', newest[0].id + 1 - Math.floor(share / lineBytes), report);
}
