import type { Kysely } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

export async function access({ schema }: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  await schema
    .createTable('audit_log')
    .addColumn('id', types.serial, (column) => column.primaryKey())
    .addColumn('at', 'bigint', required)
    .addColumn('actor', 'text')
    .addColumn('key_id', 'text')
    .addColumn('owner', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('target', 'text', required)
    .addColumn('detail', 'text')
    .execute();
  await schema.createIndex('audit_by_owner').on('audit_log').columns(['owner', 'id']).execute();
  await schema.createIndex('audit_by_actor').on('audit_log').columns(['actor', 'id']).execute();
}
