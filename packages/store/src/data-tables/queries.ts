import type { Database } from '../tables.ts';

interface DueTable {
  id: number;
  owner: string;
  at: number;
}

/** It needs none of the other code of tables, which is loaded only when one is used. */
export function nextTableToTidy(database: Database): Promise<DueTable | undefined> {
  const due = database
    .selectFrom('data_tables')
    .select(['id', 'owner', 'tidy_at as at'])
    .where('tidy_at', 'is not', null);
  return due.orderBy('tidy_at').limit(1).$castTo<DueTable>().executeTakeFirst();
}
