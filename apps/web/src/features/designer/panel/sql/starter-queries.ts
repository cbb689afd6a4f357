import type { DatabaseTable } from '@bridle/api';
import type { Dialect } from '@bridle/flow';

/** Always quoted, since a name may be a keyword, or have capitals. */
function quote(name: string, dialect: Dialect): string {
  const mark = dialect === 'mysql' ? '`' : '"';
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

function nameOf({ schema, name }: DatabaseTable, dialect: Dialect): string {
  return [schema ?? [], name]
    .flat()
    .map((part) => quote(part, dialect))
    .join('.');
}

export function selectQuery(table: DatabaseTable, dialect: Dialect): string {
  return `select *\nfrom ${nameOf(table, dialect)}\nlimit 100`;
}

/** Inserts the columns that the database does not fill. With the whole key among them, a row that is there is updated. */
export function saveQuery(table: DatabaseTable, dialect: Dialect): string {
  const given = table.columns.filter(({ generated }) => !generated);
  const namesOf = (columns: typeof given): string[] => columns.map(({ name }) => quote(name, dialect));
  const taken = new Set<string>();
  const marks = given.map(({ name }) => {
    let word = name.replace(/[^\p{L}\w]/gu, '_').replace(/^\d/, '_$&');
    while (taken.has(word)) word += '_';
    taken.add(word);
    return `:${word}`;
  });
  const insert = `insert into ${nameOf(table, dialect)} (${namesOf(given).join(', ')})\nvalues (${marks.join(', ')})`;
  const keys = table.columns.filter(({ key }) => key);
  const others = namesOf(given.filter(({ key }) => !key));
  if (keys.length === 0 || others.length === 0 || keys.some(({ generated }) => generated)) return insert;
  return dialect === 'mysql'
    ? `${insert}\non duplicate key update\n  ${others.map((name) => `${name} = values(${name})`).join(',\n  ')}`
    : `${insert}\non conflict (${namesOf(keys).join(', ')}) do update set\n  ${others.map((name) => `${name} = excluded.${name}`).join(',\n  ')}`;
}
