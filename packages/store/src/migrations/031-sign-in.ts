import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import { required } from './column-types.ts';

const zero = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);
const ofUser = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('user.id').onDelete('cascade');

/** Single sign-on, and the second factor. */
export async function signIn({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('session').addColumn('sso', 'text').execute();
  await schema.alterTable('members').addColumn('by_group', 'integer', zero).execute();
  await schema
    .createTable('identities')
    .addColumn('user_id', 'text', (column) => ofUser(column).primaryKey())
    .addColumn('issuer', 'text', required)
    .addColumn('subject', 'text', required)
    .addColumn('client_id', 'text', required)
    .addUniqueConstraint('identities_by_subject', ['issuer', 'subject'])
    .execute();
  await schema
    .createTable('second_factors')
    .addColumn('user_id', 'text', (column) => ofUser(column).primaryKey())
    .addColumn('sealed_secret', 'text', required)
    .addColumn('confirmed', 'integer', zero)
    .addColumn('last_step', 'bigint', zero)
    .addColumn('failures', 'integer', zero)
    .execute();
  await schema
    .createTable('recovery_codes')
    .addColumn('user_id', 'text', ofUser)
    .addColumn('hash', 'text', required)
    .addPrimaryKeyConstraint('recovery_codes_key', ['user_id', 'hash'])
    .execute();
}
