import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { prepareBuiltIn } from '../../testing/call-built-in.ts';
import { neutraliseFormulas } from './download/csv-formulas.ts';

test('what is shown is what is saved, in the second half', async () => {
  const saveDownload = vi.fn(async () => 'file_1');
  const send = await prepareBuiltIn('create_download', { name: 'Café.CSV', content: 'é,=1' }, { saveDownload });
  expect([send.request, saveDownload.mock.calls]).toEqual([{ name: 'Café.CSV', content: "é,'=1" }, []]);
  expect(await send()).toEqual({ id: 'file_1', name: 'Café.CSV', bytes: 6, url: '/api/downloads/file_1' });
  expect(saveDownload).toHaveBeenCalledWith({ ...send.request, mediaType: 'text/csv' });
});

test('a file may be as large as the limit', async () => {
  const values = { name: 'a.md', content: 'é'.repeat(50_000) };
  expect((await prepareBuiltIn('create_download', values)).request).toEqual(values);
});

test.each([
  ['../a.txt', '', 'plain file name'],
  ['a\\b.txt', '', 'plain file name'],
  ['a\u202egnp.txt', '', 'direction'],
  ['a\n.txt', '', 'control'],
  ['.txt', '', 'dot'],
  ['a.html', '', 'must end in'],
  ['a.json', '{"a": 1,}', 'line 1'],
  ['a.txt', 'é'.repeat(50_001), '100002 bytes'],
  ['a.csv', `=${'1'.repeat(99_999)}`, '100001 bytes'],
  ['a.csv', 'sep=|\na|=1', 'sep='],
  ['a.txt', '\0', 'not text'],
])('refusal %# comes beforehand', async (name, content, message) => {
  await expect(prepareBuiltIn('create_download', { name, content })).rejects.toThrow(message);
});

test.each([
  ['\uFEFF=1,+2;@a\t-b', "\uFEFF'=1,'+2;'@a\t'-b"],
  ['a,  =1," =2","\r3"', `a,  '=1," '=2","'\r3"`],
  ['-5,1+run()', "'-5,1+run()"],
  ['a,"b;=1"', `a,"b;'=1"`],
])('%j becomes %j', (csv, expected) => expect(neutraliseFormulas(csv)).toBe(expected));

test.each(['-5,tea,-1.5e3\r\n"-2",,\r\n"",""\r\n', 'a;-1,5;-2\n', 'a\t\t-3\n', 'a,"Hello, @ada",a@b.test,2024-01-02'])(
  '%j stays as it is',
  (csv) => expect(neutraliseFormulas(csv)).toBe(csv),
);

test('no cell opens as a formula under any delimiter, and only apostrophes are added', async () => {
  const unit = fc.constantFrom(...'=+-@\t\r\n ,;"""a1(');
  const reading = { relax_quotes: true, relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] };
  // Quoted well for one delimiter, a file is quoted badly for the others.
  const table = fc
    .tuple(
      fc.array(fc.array(fc.string({ unit, maxLength: 5 }), { maxLength: 3 }), { maxLength: 3 }),
      fc.constantFrom(...',;\t'),
    )
    .map(([rows, delimiter]) =>
      rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join('\r\n'),
    );
  const property = fc.property(fc.oneof(table, fc.string({ unit, maxLength: 20, size: 'max' })), (csv) => {
    const safe = neutraliseFormulas(csv);
    expect([safe.replaceAll("'", ''), neutraliseFormulas(safe)]).toEqual([csv, safe]);
    for (const delimiter of [',', ';', '\t', [',', ';', '\t']]) {
      const cells = parse(safe, { ...reading, delimiter, skip_records_with_error: true }).flat();
      const formulas = cells.filter((cell) => /^\s*[=+\-@\t\r]/.test(cell));
      expect(formulas.filter((cell) => !/^\s*-1+[" ]*([,;\t][^=+(]*)?$/.test(cell))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});
