import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { limits } from '../limits.ts';
import { parseForeignJson, parseJson } from './parse-json.ts';

test('an integer of any size comes back digit for digit, wherever it stands', async () => {
  const shapes = ['N', '[N]', '{"a":N}', '[1,N]', '{"a":[[N]],"b":"N"}'];
  await fc.assert(
    fc.property(fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }), fc.constantFrom(...shapes), (integer, shape) => {
      const text = shape.replaceAll('N', String(integer));
      expect(JSON.stringify(parseJson(text))).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(parseJson('[9007199254740991, 1e21, 0.30000000000000004]')).toEqual([2 ** 53 - 1, 1e21, 0.1 + 0.2]);
});

test('a file saved with a byte order mark parses', () => {
  expect(parseForeignJson('\uFEFF{"a":1}\r\n', 'The file')).toEqual({ a: 1 });
});

test('what cannot be read is refused with its cause', () => {
  expect(() => parseForeignJson('{\n"a":1,}', 'The body')).toThrow(/The body is not valid JSON.*line 2/);
  expect(() => parseForeignJson('{"a":1,\n"b":sk_live}', 'It')).toThrow(
    /^It is not valid JSON: invalid symbol at line 2 column 5.$/,
  );
  expect(() => parseForeignJson('[1e999999999]', 'The body')).toThrow(/1e999999999 is past the limit/);
  expect(() => parseForeignJson(`0.${'1'.repeat(5000)}`, 'The body')).toThrow(/limit of 4096 digits/);
  const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
  expect(JSON.stringify(parseForeignJson(nested(limits.jsonDepth), 'It'))).toBe(nested(limits.jsonDepth));
  expect(() => parseForeignJson(nested(limits.jsonDepth + 1), 'It')).toThrow(/deeper than the limit of 200/);
  expect(() => parseForeignJson(`[12345678901234567,${nested(100_000)}]`, 'It')).toThrow(/deeper/);
});
