import type { CreateTableBuilder, Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function chat({ schema }: Kysely<unknown>): Promise<void> {
  const ownedTable = (name: string): CreateTableBuilder<string, string> =>
    schema
      .createTable(name)
      .addColumn('id', 'text', (column) => column.notNull().primaryKey())
      .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
      .addColumn('updated_at', 'bigint', required);

  await ownedTable('conversations')
    .addColumn('surface', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('model', 'text', required)
    .addColumn('tools', 'text', required)
    .addColumn('customer', 'text')
    .execute();
  await ownedTable('notes').addColumn('run_id', 'text', required).addColumn('text', 'text', required).execute();
  await ownedTable('downloads')
    .addColumn('run_id', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('media_type', 'text', required)
    .addColumn('content', 'text', required)
    .execute();
  await schema.createIndex('conversations_of_owner').on('conversations').columns(['owner', 'updated_at']).execute();
  await schema.createIndex('notes_of_owner').on('notes').column('owner').execute();
  await schema.createIndex('downloads_of_run').on('downloads').column('run_id').execute();
  await schema
    .createIndex('runs_of_conversation')
    .on('runs')
    .columns(['owner', 'conversation', 'id'])
    .where('conversation', 'is not', null)
    .execute();
  await schema
    .alterTable('owners')
    .addColumn('memory', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  for (const column of ['message', 'decision', 'decided_by', 'reason']) {
    await schema.alterTable('approvals').addColumn(column, 'text').execute();
  }
  await schema.alterTable('approvals').addColumn('decided_at', 'bigint').execute();
  await schema.alterTable('notes').addColumn('customer', 'text').execute();
}
