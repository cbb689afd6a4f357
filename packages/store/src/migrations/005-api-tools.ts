import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

export async function apiTools({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('tool_drafts')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('reviewed', 'integer', required)
    .addColumn('notes', 'text', required)
    .addColumn('definition', 'text', required)
    .addPrimaryKeyConstraint('tool_drafts_key', ['owner', 'name'])
    .execute();
  await schema
    .createTable('tool_revisions')
    .addColumn('owner', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('created_by', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('changes', 'text', required)
    .addPrimaryKeyConstraint('tool_revisions_key', ['owner', 'name', 'revision'])
    .execute();
  await schema
    .createTable('customers')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('name', 'text', required)
    .addColumn('updated_at', 'bigint', required)
    .addColumn('sealed_fields', 'text', required)
    .addPrimaryKeyConstraint('customers_key', ['owner', 'name'])
    .execute();
  await schema
    .alterTable('secrets')
    .addColumn('kind', 'text', (column) => column.notNull().defaultTo('text'))
    .execute();
  await schema
    .createIndex('runs_of_customer')
    .on('runs')
    .columns(['owner', 'customer', 'id'])
    .where('customer', 'is not', null)
    .execute();
  await schema.alterTable('approvals').addColumn('request', 'text').execute();
  await schema.createIndex('approvals_of_run').on('approvals').column('run_id').execute();
}
