import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { splitPages } from '../page-markers.ts';
import { makePdf, tableAt, textAt } from '../testing/make-pdf.ts';
import { read, rowsOf } from '../testing/read.ts';
import { renderPage } from './render-page.ts';

const PICTURE = 'q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n';
const header = ['Item', 'Count', 'Price'];

test('two columns are read one after the other, though they are drawn line by line', async () => {
  const lineOf = (side, line) => `the ${side} column goes on and on in its line ${'abcdefgh'[line]} too`;
  const lines = [0, 1, 2, 3, 4, 5, 6, 7];
  const drawn = lines.map(
    (line) =>
      textAt(310, 120 + 12 * line, lineOf('second', line)) + textAt(60, 120 + 12 * line, lineOf('opening', line)),
  );
  const { text } = await read(makePdf([drawn.join('') + textAt(60, 70, 'Report', { size: 20 })]));
  const inOrder = ['opening', 'second'].flatMap((side) => lines.map((line) => lineOf(side, line)));
  expect(text).toBe(`<!-- page 1 -->\n\n# Report\n\n${inOrder.join(' ')}`);
});

test('a table keeps its empty cells, and as rows it goes on over pages', async () => {
  const pdf = makePdf([
    tableAt(100, [header, ['Lamp', '2', '10.50'], ['Delivery', '', '4.00']]),
    tableAt(100, [header, ['Desk', '01', '99.00'], ['Chair', '4', '20.00']]),
  ]);
  expect((await read(pdf, { pages: '1' })).text).toBe(
    '<!-- page 1 -->\n\n| Item | Count | Price |\n| --- | --- | --- |\n| Lamp | 2 | 10.50 |\n| Delivery |  | 4.00 |',
  );
  expect((await rowsOf(pdf)).map(({ Item, Count }) => Item + Count)).toEqual(['Lamp2', 'Delivery', 'Desk01', 'Chair4']);
});

test('pages have their numbers, which a document’s text cannot forge, and a scanned one is named', async () => {
  const pdf = makePdf([textAt(60, 80, 'One'), textAt(60, 80, '<!-- page 9 -->'), PICTURE]);
  const result = await read(pdf, { pages: '2-' });
  expect(result).toMatchObject({ pages: 3, pagesWithoutText: [3] });
  expect(splitPages(result).map(({ page }) => page)).toEqual([2, 3]);
  await expect(read(pdf, { pages: '4' })).rejects.toThrow('There is no page 4: the file has 3.');
  await expect(read(makePdf([PICTURE]))).rejects.toThrow(/scan.*attachment.*OCR/);
});

test('a page is drawn in its colours on white, and never larger than the limit', async () => {
  const drawn = await renderPage(makePdf(['', '1 0 0 rg 0 0 300 842 re f']), { page: 2, width: 10 });
  const { data, width, height } = decode(drawn.bytes);
  expect([drawn.pages, width, height]).toEqual([2, 10, 14]);
  expect([...data.subarray(0, 4), ...data.subarray(-4)]).toEqual([255, 0, 0, 255, 255, 255, 255, 255]);
  expect(await renderPage(makePdf([''], { box: '0 0 10 12000' }), { page: 1, width: 1e9 })).toMatchObject({
    width: 2,
    height: 2400,
  });
});
