import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseForeignJson, parseJson } from './parse-json.ts';
import { scanJson } from './scan-json.ts';

const significant = (text) => text.replace(/e.*|[-.]/gi, '').replace(/^0+|0+$/g, '');

function byReviver(text) {
  return JSON.parse(text, (_key, value, { source }) => {
    if (typeof value !== 'number') return value;
    if (Math.abs(source.split(/e/i)[1]) > 1e8) throw new SyntaxError('Too large');
    const isKept = /^-?\d+$/.test(source)
      ? Number.isSafeInteger(value)
      : significant(`${value}`) === significant(source);
    return isKept ? value : JSON.rawJSON(source);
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
  fc.constantFrom(
    '1e20',
    '2E+20',
    '-1e20',
    '1e999',
    '1e-999',
    '4e-324',
    '100000000000000000000.5',
    '1234567890123456789e-3',
  ),
);

test('numbers are read as a reviver would read them, and never inside a string', async () => {
  const text = fc
    .tuple(fc.string({ unit: fc.constantFrom('"', '\\', ' ') }), number)
    .map((parts) => JSON.stringify(parts.join('')));
  const field = fc.tuple(fc.oneof(text, fc.constantFrom('"1"', '"0"', '"__proto__"')), fc.oneof(number, text));
  await fc.assert(
    fc.property(fc.array(field), fc.array(number), (fields, items) => {
      const json = `[{${fields.map((pair) => pair.join(':'))}},[${items}]]`;
      expect(outcome(parseJson, json)).toBe(outcome(byReviver, json));
    }),
    { seed: 10, numRuns: 500 },
  );
});

test('a malformed number is never made valid', async () => {
  const piece = fc.constantFrom('-', '+', '.', 'e', 'E', '0', '1', '12345678901234567890', ' ', ',');
  await fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 6 }), (text) => {
      expect(outcome(parseJson, `[${text}]`)).toBe(outcome(byReviver, `[${text}]`));
    }),
    { seed: 10, numRuns: 2000 },
  );
});

test('a decimal of 16 or 17 digits becomes a number exactly when that prints as it was written', async () => {
  const digits = fc.noBias(fc.bigInt(10n ** 15n, 10n ** 17n - 1n)).map(String);
  await fc.assert(
    fc.property(fc.array(fc.tuple(digits, fc.integer({ min: -9, max: 14 })), { minLength: 50 }), (pairs) => {
      const json = `[${pairs.map(([all, power]) => `${all[0]}.${all.slice(1)}e${power}`)}]`;
      expect(outcome(parseJson, json)).toBe(outcome(byReviver, json));
    }),
    { seed: 10, numRuns: 300 },
  );
  const amounts = '[99999999999999.99,0.12345678901234567890,12345678901234567.89,0.10000000000000001,-1E+400,1e-400]';
  expect(JSON.stringify(parseJson(amounts))).toBe(amounts);
});

test('an amount that C or PHP printed with all of a double’s digits is that amount', async () => {
  const amount = fc.noBias(fc.tuple(fc.integer({ min: -1e12, max: 1e12 }), fc.integer({ min: 2, max: 8 })));
  await fc.assert(
    fc.property(amount, fc.constantFrom(16, 17), ([units, places], digits) => {
      const meant = Number(`${units}e-${places}`);
      expect(parseForeignJson(meant.toPrecision(digits), 'It')).toBe(meant);
    }),
    { seed: 10, numRuns: 1000 },
  );
  expect(parseForeignJson('[19.989999999999998,1.0000000000000001e-05]', 'It')).toEqual([19.99, 0.00001]);
});

test('any other long decimal from outside keeps its digits', () => {
  const decimals = `[19.989999999999999,19.9899999999999984,1.0000000000000001,99999999999999.99,0.12345678901234567,
    0.1000000000000000055511151231257827,9007199254740993.0,1e400,1e-400,4e-324]`.replace(/\s/g, '');
  expect(JSON.stringify(parseForeignJson(decimals, 'It'))).toBe(decimals);
});

test('ordinary floats are left to JSON.parse', () => {
  const floats = Array.from({ length: 2000 }, (_, index) => Math.sin(index + 1) * 10 ** ((index % 7) - 2));
  expect(scanJson(JSON.stringify(floats)).longNumbers).toEqual([]);
});
