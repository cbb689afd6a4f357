import { type Kysely, sql } from 'kysely';

/** Gives chats, their turns, notes and the memory switch to a person, and has a question name the sub-flows that it is in. */
export async function personalChats(database: Kysely<unknown>): Promise<void> {
  const { schema } = database;
  const makerOf = (table: string): unknown => sql`(select created_by from owners where id = ${sql.table(table)}.owner)`;
  for (const table of ['conversations', 'notes']) {
    await schema
      .alterTable(table)
      .addColumn('user_id', 'text', (column) => column.notNull().defaultTo(''))
      .execute();
    await sql`update ${sql.table(table)} set user_id = ${makerOf(table)}`.execute(database);
  }
  await sql`update runs set conversation_key = ${makerOf('runs')} where trigger = 'chat'`.execute(database);
  await schema.dropIndex('conversations_of_owner').execute();
  await schema
    .createIndex('conversations_of_person')
    .on('conversations')
    .columns(['owner', 'user_id', 'updated_at'])
    .execute();

  await schema
    .alterTable('members')
    .addColumn('memory', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update members set memory = owners.memory
    from owners where owners.id = members.owner and owners.created_by = members.user_id`.execute(database);
  await schema.alterTable('owners').dropColumn('memory').execute();

  await schema.alterTable('approvals').addColumn('sub_flow_ids', 'text').execute();
}
