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

  await schema.alterTable('api_keys').dropColumn('flow_id').execute();
  await schema
    .alterTable('api_keys')
    .addColumn('limited', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await schema.alterTable('api_keys').addColumn('expires_at', 'bigint').execute();
  await schema.alterTable('api_keys').addColumn('last_used_at', 'bigint').execute();
  await schema
    .createTable('key_flows')
    .addColumn('key_id', 'text', (column) => column.notNull().references('api_keys.id'))
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addPrimaryKeyConstraint('key_flows_key', ['key_id', 'flow_id'])
    .execute();

  await schema
    .createTable('flow_approvers')
    .addColumn('approver', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('flow_id', 'text', (column) => column.notNull().references('flows.id'))
    .addPrimaryKeyConstraint('flow_approvers_key', ['approver', 'flow_id'])
    .execute();
  await schema.createIndex('approvals_by_flow').on('approvals').columns(['flow_id', 'open', 'number']).execute();
}
