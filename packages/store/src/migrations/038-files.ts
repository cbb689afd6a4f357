import type { Kysely } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

export async function files({ schema }: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  await schema
    .createTable('files')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('type', 'text', required)
    .addColumn('bytes', 'bigint', required)
    .addColumn('sha256', 'text', required)
    .addColumn('place', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('uploader', 'text')
    .addColumn('customer', 'text')
    .addColumn('guarded', 'integer', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('check_at', 'bigint')
    .execute();
  await schema.createIndex('files_by_customer').on('files').columns(['owner', 'customer']).execute();
  await schema.createIndex('files_by_content').on('files').columns(['owner', 'sha256']).execute();
  await schema.createIndex('files_to_check').on('files').column('check_at').execute();
  await schema
    .createTable('file_holds')
    .addColumn('holder', 'text', required)
    .addColumn('file_id', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('flow_id', 'text')
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('file_holds_key', ['holder', 'file_id'])
    .execute();
  await schema.createIndex('file_holds_by_file').on('file_holds').columns(['file_id', 'flow_id']).execute();
  await schema.createIndex('file_holds_by_flow').on('file_holds').columns(['owner', 'flow_id']).execute();
  await schema
    .createTable('file_chunks')
    .addColumn('owner', 'text', required)
    .addColumn('file_id', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('content', types.bytes, required)
    .addPrimaryKeyConstraint('file_chunks_key', ['owner', 'file_id', 'number'])
    .execute();
  await schema
    .createTable('file_totals')
    .addColumn('owner', 'text', (column) => column.primaryKey())
    .addColumn('bytes', 'bigint', required)
    .execute();
}
