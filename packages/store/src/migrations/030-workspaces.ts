import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

const flag = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);
const text = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo('');

/** Parts each account into a person and a workspace. The workspace keeps the id, since encryption is bound to it. */
export async function workspaces(database: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  const { schema } = database;
  await schema.alterTable('user').addColumn('admin', 'integer', flag).execute();
  await schema.alterTable('user').addColumn('disabled', 'integer', flag).execute();
  await schema.alterTable('owners').addColumn('name', 'text', text).execute();
  await schema.alterTable('owners').addColumn('created_by', 'text', text).execute();
  await schema.alterTable('owners').addColumn('only_owners_publish', 'integer', flag).execute();
  await schema.alterTable('owners').addColumn('deleted_at', 'bigint').execute();
  await schema.alterTable('api_keys').addColumn('user_id', 'text').execute();
  await schema.alterTable('providers').addColumn('may_be_private', 'integer', flag).execute();
  await schema.alterTable('flow_versions').addColumn('created_by', 'text', text).execute();

  await types.changeReference(database, 'owners', 'id');
  for (const table of ['api_keys', 'providers', 'secrets'])
    await types.changeReference(database, table, 'owner', 'owners');
  await types.changeReference(database, 'account_links', 'created_by', 'user');
  await types.changeReference(database, 'flow_approvers', 'approver', 'user');

  await schema
    .createTable('members')
    .addColumn('owner', 'text', (column) => column.notNull().references('owners.id'))
    .addColumn('user_id', 'text', (column) => column.notNull().references('user.id'))
    .addColumn('role', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('members_key', ['owner', 'user_id'])
    .execute();
  await schema.createIndex('members_by_user').on('members').column('user_id').execute();

  const statements = [
    sql`update "user" set admin = owners.admin, disabled = owners.disabled from owners where owners.id = "user".id`,
    sql`update owners set name = "user".email, created_by = "user".id from "user" where "user".id = owners.id`,
    sql`insert into members select id, id, 'owner', 0 from owners`,
    sql`update api_keys set user_id = owner where limited = 0`,
    sql`update providers set may_be_private = owners.admin from owners where owners.id = providers.owner`,
    sql`update flow_versions set created_by = owners.name
      from flows join owners on owners.id = flows.owner where flows.id = flow_versions.flow_id`,
  ];
  for (const statement of statements) await statement.execute(database);
  await schema.alterTable('owners').dropColumn('admin').execute();
}
