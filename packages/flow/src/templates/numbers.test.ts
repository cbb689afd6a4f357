import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../json/parse-json.ts';
import { fill } from '../testing/fill-template.ts';

const values = parseJson('{"long":12345678901234567.89,"huge":1e400,"prices":[0.1,"0.2",null,"1,000.00"]}');
const result = (expression) => JSON.stringify(fill(`{{ ${expression} }}`, values));

test.each([
  ['19.99 | times: 100 | floor', '1999'],
  ['1.1 | times: 100 | ceil', '110'],
  ['0.1 | plus: 0.2', '0.3'],
  ['1 | minus: 0.9', '0.1'],
  ['0.3 | divided_by: 0.1', '3'],
  ['0.3 | modulo: 0.1', '0'],
  ['-7 | modulo: 3', '2'],
  ['7 | divided_by: 2', '3.5'],
  ['-7 | divided_by: 2, true', '-4'],
  ['1 | divided_by: 3', '0.3333333333333333'],
  ['1 | divided_by: 3 | times: 3 | floor', '1'],
  ['100 | divided_by: -3 | abs | round: 2', '33.33'],
  ['1.005 | round: 2', '1.01'],
  ['-2.5 | round', '-3'],
  ['1250 | round: -2', '1300'],
  ['-0.1 | ceil', '0'],
  ['0 | times: -1', '0'],
  ['(1..20) | slice: "1", "2"', '[2,3]'],
  ['prices | sum', '1000.3'],
  ['9007199254740991 | plus: 2', '9007199254740993'],
  ['long | plus: 0.01', '12345678901234567.9'],
  ['long | times: 100', '1234567890123456789'],
  ['long | divided_by: 7', '1763668414462081.127143'],
  ['long | round: 1 | at_most: long', '12345678901234567.89'],
  ['0.12345678901234567890', '0.12345678901234567890'],
  ['(1 | plus: 0.00000000000000000001)', '1.00000000000000000001'],
  ['"12345678901234567.89" | to_integer', '12345678901234567.89'],
  ['"[1e-400]" | parse_json | first | times: huge', '1'],
  ['huge | times: huge | round: 2', '1e800'],
  ['1e-99999999 | ceil', '1'],
  ['-1.5e400', '-1.5e400'],
  ['1.5e3 | plus: 1E2', '1600'],
  ['1 | divided_by: huge', '1e-400'],
])('%s is %s', (expression, expected) => expect(result(expression)).toBe(expected));

test('arithmetic on amounts agrees with arithmetic on their cents', async () => {
  const cents = fc.bigInt(-(10n ** 22n), 10n ** 22n);
  const amount = (count) => parseJson(`${count}e-2`);
  await fc.assert(
    fc.property(cents, cents, fc.bigInt(1n, 10n ** 9n), (a, b, n) => {
      const source = `{{ a | plus: b | times: 100 }} {{ a | minus: b | times: 100 }} {{ a | times: b | times: 10000 }} {{
        a | divided_by: n | times: n | times: 100 }} {{ a | abs | times: 100 | modulo: n }} {{ a > b }}`;
      const expected = [a + b, a - b, a * b, a, (a < 0n ? -a : a) % n, a > b];
      expect(fill(source, { a: amount(a), b: amount(b), n: Number(n) })).toBe(expected.join(' '));
    }),
    { seed: 2, numRuns: 200 },
  );
});

test.each([
  ['1 | divided_by: 0', /divided by zero/],
  ['1 | modulo: 0', /divided by zero/],
  ['"1,5" | plus: 1', /"plus" needs a number, and was given "1,5".*parse_number/],
  ['"Dear " | plus: "Ann"', /use append/],
  ['1 | times', /was given missing/],
  ['1 | money', /code of a currency/],
  ['1 | money: "EUR", "xx"', /no locale "xx"/],
  ['1 | money: "EUR", decimals: 2', /takes currency, locale, places/],
  ['1 | format_number: 101', /0 to 100 places/],
  ['huge | format_number', /cannot write out 1e400/],
  ['"1,5" | parse_number', /needs the locale/],
  ['"1,5" | parse_number: "en"', /"1,5" is not a number as "en" writes one/],
  ['"1.5" | parse_number: "de"', /not a number/],
  ['"1,200.50" | parse_number: "de"', /not a number/],
  ['"1,2,3" | parse_number: "de"', /not a number/],
  ['"5k" | parse_number: "en"', /not a number/],
  ['"(5.00)" | parse_number: "en"', /not a number/],
  ['"5.00-" | parse_number: "en"', /not a number/],
  ['"" | parse_number: "en"', /not a number/],
])('%s is refused', (expression, message) => expect(() => result(expression)).toThrow(message));

test.each([
  ['1234.5 | money: "USD"', '$1,234.50'],
  ['"1234.5" | money: "eur", "de-DE"', '1.234,50\u00a0€'],
  ['1234.5 | money: "JPY"', '¥1,235'],
  ['1234.5 | money: currency: "GBP", places: 0, locale: "en_GB"', '£1,235'],
  ['1.005 | money: "USD"', '$1.01'],
  ['-0.001 | money: "USD"', '$0.00'],
  ['long | money: "USD"', '$12,345,678,901,234,567.89'],
  ['10 | divided_by: 3 | money: "USD"', '$3.33'],
  ['1234567.125 | format_number', '1,234,567.125'],
  ['1234.5 | format_number: 2, "de"', '1.234,50'],
  ['1234567 | format_number: locale: "en-IN"', '12,34,567'],
  ['1234.5 | format_number: 2, grouping: false', '1234.50'],
  ['"1.200,50" | parse_number: "de"', 1200.5],
  ['"1,200" | parse_number: "de"', 1.2],
  ['"1,200" | parse_number: "en"', 1200],
  ['"-$1,200.00" | parse_number: "en"', -1200],
  ['"1 200,5 €" | parse_number: "fr"', 1200.5],
  ['"CHF 1’200.50" | parse_number: "de-CH"', 1200.5],
  ['"Rs. 500" | parse_number: "en-IN"', 500],
  ['"R$ 1.200,50" | parse_number: "pt-BR"', 1200.5],
])('%s is %j', (expression, expected) => expect(fill(`{{ ${expression} }}`, values)).toBe(expected));

test('a number that was written for a locale is read back', async () => {
  const locale = fc.constantFrom('en', 'de', 'fr', 'es', 'de-CH', 'sv', 'pl', 'en-IN', 'pt-BR', 'ja');
  await fc.assert(
    fc.property(fc.integer(), locale, (cents, locale) => {
      const n = cents / 100;
      expect(fill('{{ n | format_number: 2, locale | parse_number: locale }}', { n, locale })).toBe(n);
      expect(fill('{{ n | money: "EUR", locale | parse_number: locale }}', { n, locale })).toBe(n);
    }),
    { seed: 2, numRuns: 100 },
  );
});
