import { sql } from 'kysely';
import type { Gauge } from '../retention/gauge.ts';
import type { Database } from '../tables.ts';

type Pages = { files: number; free: number };

/** SQLite counts its pages, so it is asked often. */
export function sqliteGauge(database: Database): Gauge {
  const glance = async (): Promise<Pages> => {
    const { rows } = await sql<Pages>`
      select page_count * page_size as files, freelist_count * page_size as free
      from pragma_page_count(), pragma_freelist_count(), pragma_page_size()`.execute(database);
    return rows[0] as Pages;
  };
  return {
    glance,
    measure: () => glance().then(({ files, free }) => files - free),
    stride: 500_000,
    eventBytes: sql`octet_length(events)`,
  };
}
