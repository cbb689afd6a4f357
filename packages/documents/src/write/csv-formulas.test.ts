import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { neutraliseFormulas } from './csv-formulas.ts';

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
      const formulas = cells.filter((cell) => /^\s*([=+\-@\t]|\r(?!\n))/.test(cell));
      expect(formulas.filter((cell) => !/^\s*-1+[" ]*([,;\t][^=+(]*)?$/.test(cell))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});
