import type { Kysely } from 'kysely';

export async function changeReference(
  { schema }: Kysely<unknown>,
  table: string,
  column: string,
  parent?: string,
): Promise<void> {
  const name = `${table}_${column}_fkey`;
  await schema.alterTable(table).dropConstraint(name).execute();
  if (parent) await schema.alterTable(table).addForeignKeyConstraint(name, [column], parent, ['id']).execute();
}
