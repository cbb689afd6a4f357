import { type Kysely, sql } from 'kysely';
import { type ColumnTypes, required } from './column-types.ts';

export async function caps(database: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  const { schema } = database;
  await schema
    .createTable('grants')
    .addColumn('id', types.serial, (column) => column.primaryKey())
    .addColumn('owner', 'text', required)
    .addColumn('credits', 'bigint', required)
    .addColumn('created_by', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('taken_back', 'bigint')
    .addColumn('taken_back_by', 'text')
    .addColumn('taken_back_at', 'bigint')
    .execute();
  await schema.createIndex('grants_by_owner').on('grants').columns(['owner', 'id']).execute();
  await schema
    .alterTable('owners')
    .addColumn('token_caps', 'text', (column) => column.notNull().defaultTo('[]'))
    .execute();
  await schema
    .createTable('provider_usage')
    .addColumn('owner', 'text', required)
    .addColumn('provider', 'text', required)
    .addColumn('hour', 'bigint', required)
    .addColumn('tokens', 'bigint', required)
    .addPrimaryKeyConstraint('provider_usage_key', ['owner', 'provider', 'hour'])
    .execute();
  await schema.alterTable('reservations').addColumn('provider', 'text').execute();

  // Earlier grants are only in the audit log, as "3, for a balance of 6".
  await sql`insert into grants (owner, credits, created_by, created_at)
    select owner, cast(rtrim(rtrim(detail, '0123456789'), ', for a balance of') as bigint), coalesce(email, ''), at
    from audit_log left join "user" on "user".id = actor
    where action = 'credits.granted' order by audit_log.id`.execute(database);
}
