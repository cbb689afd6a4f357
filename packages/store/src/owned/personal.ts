import { runTriggersWith } from '@bridle/flow';
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Database } from '../tables.ts';
import { Owned } from './owned.ts';

/** One member's part of a workspace's table. No colleague sees it, whatever their role. */
export abstract class Personal extends Owned {
  protected readonly userId: string;

  constructor(database: Database, owner: string, userId: string) {
    super(database, owner);
    this.userId = userId;
  }
}

/** True of the runs that are chat turns. As an expression, so that the planner keeps to the index that was chosen. */
export const isChatTurn: RawBuilder<SqlBool> = sql`(runs.trigger || '') in (${sql.join(
  runTriggersWith('isChatTurn').map((trigger) => sql.lit(trigger)),
)})`;

/** True of the runs that are the workspace's, and of this person's chat turns. */
export function isOpenTo(userId: string | undefined): RawBuilder<SqlBool> {
  return sql`(not ${isChatTurn} or coalesce(runs.conversation_key, '-') = ${userId ?? ''})`;
}

/** The same for a row of another table, by its column that names a run. */
export function isOfRunOpenTo(column: string, userId: string | undefined): RawBuilder<SqlBool> {
  return sql`not exists (select 1 from runs where runs.id = ${sql.ref(column)} and not ${isOpenTo(userId)})`;
}
