import type { RunHeader } from '@bridle/engine';
import { type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Database, Tables } from './tables.ts';

/** All that two runs must share to be in one conversation. */
export type ConversationScope = Pick<RunHeader, 'owner' | 'flowId' | 'customer' | 'conversation' | 'conversationKey'>;

/** As an expression, so that the planner keeps to the conversation's index. */
function holds(column: string, value: string | undefined): RawBuilder<SqlBool> {
  return sql`coalesce(${sql.ref(column)}, '') = ${value ?? ''}`;
}

/** True of the runs that came before this one. The id decides only between runs that started at once. */
export function isBefore(turn: number, id: string): RawBuilder<SqlBool> {
  return sql`(runs.turn, runs.id) < (${turn}, ${id})`;
}

/** The ids of a conversation's runs, the latest first. The order is that of their turns, which no clock decides. */
export function conversationRuns(
  database: Database,
  { owner, flowId, customer, conversation, conversationKey }: ConversationScope,
): SelectQueryBuilder<Tables, 'runs', { id: string }> {
  return database
    .selectFrom('runs')
    .select('id')
    .where('owner', '=', owner)
    .where('conversation', '=', conversation ?? '')
    .where(holds('flow_id', flowId))
    .where(holds('customer', customer))
    .where(holds('conversation_key', conversationKey))
    .where('replaced_in', 'is', null)
    .orderBy('turn', 'desc')
    .orderBy('id', 'desc');
}
