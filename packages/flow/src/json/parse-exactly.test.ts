import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './parse-json.ts';

function byReviver(text) {
  return JSON.parse(text, (_key, value, { source }) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    if (/^-?\d+$/.test(source)) return JSON.rawJSON(source);
    if (!Number.isFinite(value)) throw new SyntaxError('Too large');
    return value;
  });
}

function outcome(parse, text) {
  try {
    return JSON.stringify(parse(text));
  } catch (error) {
    return error.name;
  }
}

const number = fc.oneof(
  fc.bigInt().map(String),
  fc.bigInt(2n ** 53n - 3n, 2n ** 53n + 3n).map(String),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  fc.constantFrom('1e20', '2E+20', '-1e20', '1e999', '100000000000000000000.5', '1234567890123456789e-3'),
);

test('numbers are read as a reviver would read them, and never inside a string', () => {
  const text = fc
    .tuple(fc.string({ unit: fc.constantFrom('"', '\\', ' ') }), number)
    .map((parts) => JSON.stringify(parts.join('')));
  const field = fc.tuple(fc.oneof(text, fc.constantFrom('"1"', '"0"', '"__proto__"')), fc.oneof(number, text));
  fc.assert(
    fc.property(fc.array(field), fc.array(number), (fields, items) => {
      // A number that is too large is refused even where a later field of the same name would replace it.
      const json = `[{${fields.map((pair) => pair.join(':').replace(/:1e999$/, ':1'))}},[${items}]]`;
      expect(outcome(parseJson, json)).toBe(outcome(byReviver, json));
    }),
    { seed: 10, numRuns: 500 },
  );
});

test('a malformed number is never made valid', () => {
  const piece = fc.constantFrom('-', '+', '.', 'e', 'E', '0', '1', '12345678901234567890', ' ', ',');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 6 }), (text) => {
      expect(outcome(parseJson, `[${text}]`)).toBe(outcome(byReviver, `[${text}]`));
    }),
    { seed: 10, numRuns: 2000 },
  );
});
