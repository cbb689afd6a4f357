import { fileIdsIn, limits } from '@bridle/flow';
import { type Compilable, type Expression, type SqlBool, sql } from 'kysely';
import type { Database } from '../tables.ts';
import { inTransaction } from '../transaction.ts';

type Change = Compilable & { execute(): Promise<unknown> };

interface Holder {
  owner: string;
  id: string;
  /** Unless it is a run. */
  flowId?: string;
}

const IDS_PER_STATEMENT = 1000;

export function inBatches<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / IDS_PER_STATEMENT) }, (_, index) =>
    items.slice(index * IDS_PER_STATEMENT, (index + 1) * IDS_PER_STATEMENT),
  );
}

/** When a file that nothing holds by then is removed. */
export function afterGrace(): number {
  return Date.now() + limits.unusedFileSeconds * 1000;
}

/** What makes these files a holder's, in one transaction. Moving their check keeps a sweep that has begun from taking them. */
export function holding(database: Database, { owner, id, flowId }: Holder, fileIds: readonly string[]): Change[] {
  return inBatches(fileIds).flatMap((ids) => {
    const isStored = sql<SqlBool>`owner = ${owner} and id in (${sql.join(ids)}) and state = 'stored'`;
    const holds = database
      .selectFrom('files')
      .select([sql`${id}`.as('holder'), 'id', 'owner', sql`${flowId ?? null}`.as('flow_id')])
      .select(sql.lit(Date.now()).as('created_at'))
      .where(isStored);
    return [
      database.updateTable('files').set({ check_at: afterGrace() }).where(isStored),
      database
        .insertInto('file_holds')
        .columns(['holder', 'file_id', 'owner', 'flow_id', 'created_at'])
        .expression(holds)
        .onConflict((conflict) => conflict.doNothing()),
    ];
  });
}

/** What ends the holds that meet a condition. A file that has no other by `at` is then removed. */
export function releasing(database: Database, condition: Expression<SqlBool>, at: number = Date.now()): Change[] {
  const held = database.selectFrom('file_holds').select('file_id').where(condition);
  return [
    database.updateTable('files').set({ check_at: at }).where('id', 'in', held),
    database.deleteFrom('file_holds').where(condition),
  ];
}

export function heldBy(holders: readonly string[]): Expression<SqlBool> {
  return sql`holder in (${sql.join(holders)})`;
}

export function applyChanges(database: Database, changesIn: (transaction: Database) => Change[]): Promise<void> {
  return inTransaction(database, async (transaction) => {
    for (const change of changesIn(transaction)) await change.execute();
  });
}

/** Has a draft or a test case hold just the files in its JSON. One that it drops lasts a while, since an edit can be undone. */
export async function holdFilesOf(database: Database, holder: Holder, json: string): Promise<void> {
  const ids = fileIdsIn(json);
  const held = database.selectFrom('file_holds').select('file_id').where('holder', '=', holder.id).limit(1);
  if (ids.length === 0 && !(await held.executeTakeFirst())) return;
  await applyChanges(database, (transaction) => [
    ...releasing(transaction, heldBy([holder.id]), afterGrace()),
    ...holding(transaction, holder, ids),
  ]);
}
