import { sql } from 'kysely';
import type { Database } from '../tables.ts';

/** What all files take, wherever they are, less those that the sweeper is about to remove. */
export async function keptFileBytes(database: Database): Promise<number> {
  const { rows } = await sql<{ bytes: number }>`
    select (select coalesce(sum(bytes), 0) from file_totals) - (
      select coalesce(sum(bytes), 0) from files
      where check_at <= ${Date.now()} and not exists (select 1 from file_holds where file_id = files.id)
    ) as bytes`.execute(database);
  return Number(rows[0]?.bytes);
}
