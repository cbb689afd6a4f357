import { existsSync, globSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const programs = ['initdb', 'postgres', 'pg_dump'];

/** The folder of PostgreSQL's programs: on PATH, or where Debian puts them. */
export function findPostgres(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...globSync('/usr/lib/postgresql/*/bin').reverse()];
  return folders.find((folder) => programs.every((name) => existsSync(join(folder, name))));
}

/** PgBouncer's program: on PATH, or where Debian puts it. */
export function findPgBouncer(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, 'pgbouncer')).find((program) => existsSync(program));
}
