import { type Kysely, sql } from 'kysely';

/** SQLite cannot alter a foreign key, so the table is made anew. Its children's keys are checked at the commit. */
export async function changeReference(
  database: Kysely<unknown>,
  table: string,
  column: string,
  parent?: string,
): Promise<void> {
  const { rows } = await sql<{ sql: string }>`
    select sql from sqlite_schema where tbl_name = ${table} and sql is not null
    order by type = 'table' desc`.execute(database);
  const [definition = '', ...indexes] = rows.map((row) => row.sql);
  const reference = new RegExp(`("${column}" [^,]*?) references "\\w+" \\("id"\\)(?: on delete cascade)?`);
  const statements = [
    'pragma defer_foreign_keys = on',
    `create table rebuilt as select * from "${table}"`,
    `drop table "${table}"`,
    definition.replace(reference, parent ? `$1 references "${parent}" ("id")` : '$1'),
    `insert into "${table}" select * from rebuilt`,
    'drop table rebuilt',
    ...indexes,
  ];
  for (const statement of statements) await sql.raw(statement).execute(database);
}
