import { expect, test } from 'vitest';
import { makeDocx, makePptx, makeXlsx } from '../testing/make-office.ts';
import { read, rowsOf } from '../testing/read.ts';

const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const row = (...values) => `<row>${values.map(text).join('')}</row>`;

test.each([
  [14, '45322', '2024-01-31'],
  ['dd.mm.yyyy', '59', '1900-02-28'],
  [22, '45322.75', '2024-01-31T18:00:00'],
  ['h:mm AM/PM', '0.5', '12:00:00'],
  ['[h]:mm', '1.5', '36:00:00'],
  ['00000', '1234', '01234'],
  ['#,##0.00 &quot;days&quot;', '1234.567', 1234.567],
  [9, '0.25', 0.25],
  [0, '0.30000000000000004', 0.3],
])('under the format %j, %s is %j', async (format, stored, value) => {
  const book = makeXlsx({ a: `${row('it')}<row><c s="1"><v>${stored}</v></c></row>` }, { formats: [format] });
  expect(await rowsOf(book)).toEqual([{ it: value }]);
});

test('a workbook’s dates may count from 1904', async () => {
  const book = makeXlsx({ a: `${row('it')}<row><c s="1"><v>43860</v></c></row>` }, { formats: [14], from1904: true });
  expect(await rowsOf(book)).toEqual([{ it: '2024-01-31' }]);
});

test('cells stand where they say, below a title, and a formula gives its result', async () => {
  const cells = '<c r="B5" t="s"><v>0</v></c><c r="D5" t="b"><v>1</v></c><c r="E5"><f>1+1</f><v>2</v></c>';
  const sheet = `${row('Orders')}<row r="3"><c/>${['a', 'b', 'c', 'd'].map(text).join('')}</row><row r="5">${cells}</row>`;
  const texts = ['<r><t>東</t></r><r><t>京</t></r><rPh><t>とうきょう</t></rPh>'];
  expect(await rowsOf(makeXlsx({ sheet }, { texts }))).toEqual([{ a: '東京', b: null, c: true, d: 2 }]);
  await expect(rowsOf(makeXlsx({ a: '<row><c r="A1"><f>1+1</f></c></row>' }))).rejects.toThrow('A1 has a formula');
});

test.each([
  ['an empty sheet', '', 'Second'],
  ['a cover', row('Exported from the shop') + row('On 2 April'), 'Second'],
  ['labels', row('Made by:', 'Ann') + row('Day:', 'Monday'), 'Second'],
  ['a header with no rows', row('id', 'name'), 'First'],
  ['one column', row('email') + row('ann@example.com'), 'First'],
])('when the first sheet has %s, the rows are of the right one', async (_, First, sheet) => {
  const book = makeXlsx({ Old: row('x', 'y'), First, Second: row('a', 'b') + row('1', '2') }, { hidden: ['Old'] });
  expect(await read(book, { as: 'rows' })).toMatchObject({ sheet, sheets: ['First', 'Second'] });
});

test('a sheet is chosen by its name or number, and text has all', async () => {
  const book = makeXlsx({ One: row('a') + row('x'), Two: row('b') + row('y') });
  for (const sheet of [2, '2', 'two']) expect(await rowsOf(book, { sheet })).toEqual([{ b: 'y' }]);
  await expect(rowsOf(book, { sheet: 'Three' })).rejects.toThrow('one of "One", "Two"');
  expect((await read(book)).text).toBe('## One\n\n| a |\n| --- |\n| x |\n\n## Two\n\n| b |\n| --- |\n| y |');
});

test('a Word document has its headings, tables and footer, and not what was deleted', async () => {
  const run = (words) => `<w:r><w:t>${words}</w:t></w:r>`;
  const cells = (...words) => `<w:tr>${words.map((word) => `<w:tc><w:p>${run(word)}</w:p></w:tc>`).join('')}</w:tr>`;
  const document = makeDocx(
    `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run('Bill')}</w:p>
     <w:p><w:del><w:r><w:delText>Free</w:delText></w:r></w:del><w:ins>${run('Due')}</w:ins></w:p>
     <w:tbl>${cells('item', 'price')}${cells('Lamp', '07')}</w:tbl>`,
    `<w:p>${run('IBAN NO93')}</w:p>`,
  );
  expect((await read(document)).text).toBe(
    '# Bill\n\nDue\n\n| item | price |\n| --- | --- |\n| Lamp | 07 |\n\nIBAN NO93',
  );
  expect(await rowsOf(document)).toEqual([{ item: 'Lamp', price: '07' }]);
});

test('slides are pages in the order shown, each from its title down', async () => {
  const shape = (words, y, role = '') =>
    `<p:sp><p:nvSpPr><p:nvPr>${role}</p:nvPr></p:nvSpPr><a:off x="0" y="${y}"/><a:p><a:r><a:t>${words}</a:t></a:r></a:p></p:sp>`;
  const slides = makePptx([
    shape('Low', 9e6) + shape('High', 1e6) + shape('Plan', 5e6, '<p:ph type="title"/>'),
    shape('End', 0),
  ]);
  expect(await read(slides)).toEqual({
    text: '<!-- page 1 -->\n\n# Plan\n\nHigh\n\nLow\n\n<!-- page 2 -->\n\nEnd',
    pages: 2,
  });
  expect((await read(slides, { pages: '2' })).text).toBe('<!-- page 2 -->\n\nEnd');
});

test('an offset far into a sheet counts only rows that are not empty', async () => {
  const kinds = [
    (index) => `<row><c><v>${index}</v></c></row>`,
    () => '<row><c t="s"><v>0</v></c></row><row/>',
    (index) => `<row><c t="s"><v>0</v></c><c><v>${index}</v></c></row>`,
    () => row('&#32;', '_x0020_'),
    (index) => row(`é${index}`),
  ];
  const body = Array.from({ length: 20_000 }, (_, index) => kinds[index % 5](index)).join('');
  const book = makeXlsx({ a: row('a', 'b') + body }, { texts: ['<t> </t>'] });
  const all = await rowsOf(book);
  expect(all).toHaveLength(12_000);
  for (const offset of [6001, 11_998])
    expect(await rowsOf(book, { offset, limit: 5 })).toEqual(all.slice(offset, offset + 5));
});

test('a part that unpacks to more than it declares is refused', async () => {
  const book = Buffer.from(makeXlsx({ a: row('a').repeat(1000) }));
  // Its size stands 22 bytes before its name in the archive's directory.
  book.writeUInt32LE(100, book.lastIndexOf('xl/sheet0.xml') - 22);
  await expect(rowsOf(book)).rejects.toThrow('not the size that it declares');
});
