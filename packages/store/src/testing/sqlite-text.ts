import { connect } from '../sqlite/connection.ts';

type SchemaRow = { type: string; name: string; sql: string };

/** A stopped installation's database as SQL, one row to a line. */
export function dumpSqlite(folder: string): string {
  const connection = connect(folder);
  const schema = connection
    .prepare<[], SchemaRow>("select type, name, sql from sqlite_schema where name not glob 'sqlite_*'")
    .all();
  const lines = schema.flatMap(({ type, name, sql }) => {
    const rows = type === 'table' ? connection.prepare<[], unknown[]>(`select * from "${name}"`).raw().all() : [];
    return [`${sql};`, ...rows.map((row) => `INSERT INTO "${name}" VALUES (${row.map(literal).join(', ')});`)];
  });
  connection.close();
  return ['PRAGMA foreign_keys = OFF;', 'BEGIN;', ...lines, 'COMMIT;', ''].join('\n');
}

function literal(value: unknown): string {
  if (Buffer.isBuffer(value)) return `X'${value.toString('hex')}'`;
  if (typeof value !== 'string') return String(value);
  return `'${value.replaceAll("'", "''").replace(/\p{Cc}/gu, (code) => `' || char(${code.charCodeAt(0)}) || '`)}'`;
}

/** Runs SQL on a data folder's database, which is made if need be, and not migrated. */
export function writeSqlite(folder: string, text: string): void {
  connect(folder).exec(text).close();
}
