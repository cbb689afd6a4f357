import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, sql } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

const ofUser = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('user.id').onDelete('cascade');

/** better-auth's four tables, frozen here so that an upgrade of it changes no schema by itself; then ours. */
export async function accounts({ schema }: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  const authTable = (name: string): CreateTableBuilder<string, string> =>
    schema
      .createTable(name)
      .addColumn('id', 'text', (column) => column.notNull().primaryKey())
      .addColumn('createdAt', types.date, required)
      .addColumn('updatedAt', types.date, required);

  await authTable('user')
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('emailVerified', types.boolean, required)
    .addColumn('image', 'text')
    .execute();
  await authTable('session')
    .addColumn('expiresAt', types.date, required)
    .addColumn('token', 'text', (column) => column.notNull().unique())
    .addColumn('ipAddress', 'text')
    .addColumn('userAgent', 'text')
    .addColumn('userId', 'text', ofUser)
    .execute();
  await authTable('account')
    .addColumn('accountId', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('userId', 'text', ofUser)
    .addColumn('accessToken', 'text')
    .addColumn('refreshToken', 'text')
    .addColumn('idToken', 'text')
    .addColumn('accessTokenExpiresAt', types.date)
    .addColumn('refreshTokenExpiresAt', types.date)
    .addColumn('scope', 'text')
    .addColumn('password', 'text')
    .execute();
  await authTable('verification')
    .addColumn('identifier', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('expiresAt', types.date, required)
    .execute();
  await schema.createIndex('session_userId_idx').on('session').column('userId').execute();
  await schema.createIndex('account_userId_idx').on('account').column('userId').execute();
  await schema.createIndex('verification_identifier_idx').on('verification').column('identifier').execute();

  await schema
    .createTable('owners')
    .addColumn('id', 'text', (column) => ofUser(column).primaryKey())
    .addColumn('admin', 'integer', required)
    .addColumn('balance', 'bigint', (column) => column.check(sql`balance >= 0`))
    .addColumn('spent', 'bigint', required)
    .execute();
  await schema
    .createTable('api_keys')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('owner', 'text', ofUser)
    .addColumn('name', 'text', required)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('prefix', 'text', required)
    .addColumn('flow_id', 'text')
    .addColumn('created_at', 'bigint', required)
    .addColumn('revoked_at', 'bigint')
    .execute();
  await schema
    .createTable('providers')
    .addColumn('owner', 'text', ofUser)
    .addColumn('name', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('base_url', 'text')
    .addColumn('sealed_key', 'text')
    .addColumn('updated_at', 'bigint', required)
    .addPrimaryKeyConstraint('providers_key', ['owner', 'name'])
    .execute();
  await schema
    .createTable('secrets')
    .addColumn('owner', 'text', ofUser)
    .addColumn('name', 'text', required)
    .addColumn('sealed_value', 'text', required)
    .addColumn('origins', 'text', required)
    .addColumn('updated_at', 'bigint', required)
    .addPrimaryKeyConstraint('secrets_key', ['owner', 'name'])
    .execute();
  await schema
    .createTable('settings')
    .addColumn('name', 'text', (column) => column.notNull().primaryKey())
    .addColumn('sealed_value', 'text', required)
    .execute();
}
