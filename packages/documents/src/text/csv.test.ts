import { expect, test } from 'vitest';
import { read, rowsOf } from '../testing/read.ts';

const grid = [
  ['zip', 'name', 'total'],
  ['01234', 'Müller, Ann', '1,50'],
  ['99501', 'Say "hi"', '7'],
];
const rows = [
  { zip: '01234', name: 'Müller, Ann', total: '1,50' },
  { zip: '99501', name: 'Say "hi"', total: '7' },
];
const saved = (separator, end = '\n') => {
  const quoted = (cell) =>
    cell.includes(separator.trim() || '\t') || cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell;
  return grid.map((cells) => cells.map(quoted).join(separator) + end).join('');
};

test.each([
  ['commas', saved(',')],
  ['semicolons and decimal commas', saved(';', '\r\n')],
  ['tabs', saved('\t')],
  ['bars, and an old Mac’s lines', saved('|', '\r')],
  ['spaces after commas', saved(', ')],
  ['a byte order mark', `\uFEFF${saved(',')}`],
  ['Excel’s Unicode text', Buffer.from(`\uFEFF${saved('\t', '\r\n')}`, 'utf16le')],
  ['a sep= line', `sep=;\n${saved(';')}`],
  ['empty rows', `\n,,\n${saved(',', '\n,,\n\n')}`],
  ['empty columns', saved(',', ',,\n')],
  ['a title', `Orders, January\n\n${saved(';')}`],
  ['a title in a full row, and labels', `Orders;;\nAccount:;123;\n${saved(';')}`],
  ['a code fence', `\`\`\`csv\n${saved(',')}\`\`\`\n`],
])('a table with %s gives the same rows', async (_, content) => {
  expect(await rowsOf(content)).toEqual(rows);
});

test.each([
  ['one column of amounts', 'total\n1,50\n2,75\n', {}, [{ total: '1,50' }, { total: '2,75' }]],
  ['repeated and missing names', 'a,a,,a_2\n1,2,3,4', {}, [{ a: '1', a_3: '2', column_3: '3', a_2: '4' }]],
  [
    'no header',
    '1,2\n3',
    { headerRow: 0 },
    [
      { column_1: '1', column_2: '2' },
      { column_1: '3', column_2: '' },
    ],
  ],
  ['a chosen header', 'a,b\nc,d\n1,2', { headerRow: 2 }, [{ c: '1', d: '2' }]],
  ['a tab typed as \\t', 'a,b\tc\n1,2\t3', { separator: '\\t' }, [{ 'a,b': '1,2', c: '3' }]],
  [
    'a stray NUL',
    'name,city\nAnn\0,Oslo\nBob,Rome',
    {},
    [
      { name: 'Ann\0', city: 'Oslo' },
      { name: 'Bob', city: 'Rome' },
    ],
  ],
  ['a chosen encoding', Buffer.from('a\ncafé', 'latin1'), { encoding: 'windows-1252' }, [{ a: 'café' }]],
  ['a declared one', Buffer.from('a\ncafé', 'latin1'), { type: 'text/csv; charset=latin1' }, [{ a: 'café' }]],
])('%s', async (_, content, options, expected) => {
  expect(await rowsOf(content, options)).toEqual(expected);
});

test('a column named __proto__ is a column', async () => {
  expect(JSON.stringify(await rowsOf('__proto__,b\nx,y'))).toBe('[{"__proto__":"x","b":"y"}]');
});

test.each([
  ['a,b\n1,2\n3,4,5\n6,7', 'Row 3 has 3 cells'],
  ['a,b\n1,2\n3,"4\n6,7', 'Row 3 has a quote that is not closed'],
])('%j is refused, where its cells would move', async (content, detail) => {
  await expect(rowsOf(content)).rejects.toThrow(detail);
});

test('pages of rows add up to the table', async () => {
  const content = `n,m\n${Array.from({ length: 300 }, (_, index) => `${index},x\n\n`).join('')}`;
  const pages = [];
  for (let offset = 0; offset !== null; offset = pages.at(-1).nextOffset)
    pages.push(await read(content, { as: 'rows', offset, limit: 150 }));
  expect([pages.length, pages.flatMap((page) => page.rows)]).toEqual([2, await rowsOf(content)]);
});

test('as text, a table is Markdown below its title', async () => {
  expect((await read('Orders\n\na;b\nx|y;"1\n2"\nz;3', { name: 'a.csv' })).text).toBe(
    'Orders\n\n| a | b |\n| --- | --- |\n| x\\|y | 1<br>2 |\n| z | 3 |',
  );
});
