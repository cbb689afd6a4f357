import { expect, test } from 'vitest';
import { checkValue, copyForDefaults } from './check-json.ts';

const filling = { type: 'object', properties: { size: { default: 5 } } };

test.each([
  ['properties', { properties: { a: { items: filling } } }],
  ['$ref', { $defs: { filling }, properties: { a: { items: { $ref: '#/$defs/filling' } } } }],
  ['allOf', { allOf: [{ properties: { a: { items: filling } } }] }],
  ['additionalProperties', { additionalProperties: { prefixItems: [filling] } }],
  ['a field named default', { properties: { default: {}, a: { items: filling } } }],
])('a default that is reached through %s goes into the copy alone', (_, schema) => {
  const original = { a: [{}] };
  const copy = copyForDefaults(schema, original);
  expect(checkValue(schema, copy, 'input')).toBeUndefined();
  expect([original, copy]).toEqual([{ a: [{}] }, { a: [{ size: 5 }] }]);
});
