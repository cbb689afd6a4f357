import { expect, test } from 'vitest';
import { parseJson } from '../json/parse-json.ts';
import { checkSchema, checkValue } from './check-json.ts';

const order = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  properties: {
    id: { type: 'integer' },
    mail: { type: 'string', format: 'email' },
    items: {
      type: 'array',
      items: { type: 'object', properties: { sku: { pattern: '^[A-Z]+\\d$' }, n: { default: 1 } }, required: ['sku'] },
    },
  },
  additionalProperties: false,
};

test('a fault names its place', () => {
  expect(checkSchema(order)).toBeUndefined();
  expect(checkValue(order, { items: [{ sku: 'A1' }, {}] }, 'input')).toBe('input.items[1].sku is required.');
  expect(checkValue(order, { extra: 1 }, 'input')).toBe('input.extra is not allowed.');
  expect(checkValue(order, { mail: 'x' }, 'input')).toMatch(/^input.mail must match format/);
  expect(checkValue(order, { items: [{ sku: 'a1' }] }, 'input')).toMatch(/sku must match pattern/);
});

test('defaults are applied, and a large integer is an integer and stays exact', () => {
  const value = parseJson('{"id":9007199254740993,"items":[{"sku":"A1"}]}');
  expect(checkValue(order, value, 'input')).toBeUndefined();
  expect(JSON.stringify(value)).toBe('{"id":9007199254740993,"items":[{"sku":"A1","n":1}]}');
  expect(checkValue({ type: 'object' }, value.id, 'id')).toBe('id must be object.');
});

test('enum, const and uniqueItems tell large integers apart, and prices are multiples of a cent', () => {
  const [near, exact] = parseJson('[9007199254740992, 9007199254740993]');
  expect(checkValue({ enum: [near] }, exact, 'id')).toBe('id must be one of [9007199254740992].');
  expect(
    checkValue({ properties: { id: { const: { a: exact, b: 1 } } } }, { id: { b: 1, a: exact } }, 'x'),
  ).toBeUndefined();
  expect(checkValue({ uniqueItems: true }, [near, exact, '1', 1], 'ids')).toBeUndefined();
  expect(
    checkValue(
      { uniqueItems: true },
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      'ids',
    ),
  ).toMatch(/same item twice/);
  expect([19.99, 19.995].map((price) => checkValue({ multipleOf: 0.01 }, price, 'price'))).toEqual([
    undefined,
    expect.any(String),
  ]);
});

test('a pattern that would take a backtracking engine for ever is matched', () => {
  expect(checkValue({ pattern: '^(a+)+$' }, `${'a'.repeat(5000)}!`, 'text')).toMatch(/must match/);
});

test('a schema that cannot be used says why', () => {
  expect(checkSchema({ type: 'text' })).toMatch(/schema.type must be one of/);
  expect(checkSchema({ $ref: 'https://schemas.example/a.json' })).toMatch(/resolve reference/);
  expect(checkSchema({ pattern: '(a)\\1' })).toMatch(/cannot be used/);
});

test.each([
  ['{"maximum":12345678901234567.88}', '12345678901234567.89', 'it must be <= 12345678901234567.88.'],
  ['{"maximum":12345678901234567.89}', '12345678901234567.89', undefined],
  ['{"maximum":100}', '100.00000000000000000001', 'it must be <= 100.'],
  ['{"minimum":9007199254740993}', '9007199254740992', 'it must be >= 9007199254740993.'],
  ['{"exclusiveMinimum":0}', '1e-400', undefined],
  ['{"exclusiveMaximum":1}', '0.99999999999999999999', undefined],
  ['{"type":"integer"}', '12345678901234567.89', 'it must be integer.'],
  ['{"type":"integer"}', '1e400', undefined],
  ['{"type":"number","minimum":0}', '-1e400', 'it must be >= 0.'],
  ['{"multipleOf":0.01}', '12345678901234567.89', undefined],
  ['{"multipleOf":0.01}', '12345678901234567.891', 'it must be multiple of 0.01.'],
  ['{"multipleOf":0.01}', '0.30000000000000004', undefined],
  ['{"const":0.12345678901234567890}', '0.1234567890123456789', undefined],
  ['{"enum":[0.12345678901234567890]}', '0.12345678901234568', 'it must be one of [0.12345678901234567890].'],
  ['{"properties":{"minimum":{"maximum":1}}}', '{"minimum":1.00000000000000000001}', 'it.minimum must be <= 1.'],
])('%s judges %s by its digits', (schema, value, fault) => {
  expect(checkSchema(parseJson(schema))).toBeUndefined();
  expect(checkValue(parseJson(schema), parseJson(value), 'it')).toBe(fault);
});

test('a default keeps its digits', () => {
  const defaults = '{"id":9007199254740993,"rates":[0.12345678901234567890]}';
  const { id, rates } = parseJson(defaults);
  const value = {};
  const properties = { id: { type: 'integer', default: id }, rates: { items: { type: 'number' }, default: rates } };
  expect(checkValue({ type: 'object', properties }, value, 'it')).toBeUndefined();
  expect(JSON.stringify(value)).toBe(defaults);
});
