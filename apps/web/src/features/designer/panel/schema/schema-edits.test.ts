import { expect, test } from 'vitest';
import { fieldTypeOf, keptKeywords, withField, withFieldRenamed, withType } from './schema-edits.ts';

const code = { type: 'string', pattern: '^A', enum: ['A1'], 'x-own': 1 };
const order = {
  properties: { code, note: { $ref: '#/$defs/note' } },
  required: ['code', 'unlisted'],
  $defs: { note: {} },
};

test('a renamed field keeps its place, its keywords and its being required', () => {
  const renamed = withFieldRenamed(order, 'code', '__proto__');
  expect(Object.entries(renamed.properties as object)).toEqual([
    ['__proto__', code],
    ['note', order.properties.note],
  ]);
  expect([renamed.required, renamed.$defs]).toEqual([['unlisted', '__proto__'], order.$defs]);
});

test('a removed field is no longer required', () => {
  expect(withField(order, 'code', undefined)).toEqual({
    ...order,
    properties: { note: order.properties.note },
    required: ['unlisted'],
  });
});

test('a change of type drops what was on show, and the values of the former type', () => {
  expect(withType(code, 'number')).toEqual({ type: 'number', pattern: '^A', 'x-own': 1 });
  expect(withType({ type: 'string', enum: ['a', null] }, 'any')).toEqual({ enum: ['a', null] });
  const message = { type: 'string', examples: ['Hello'], default: 'Hi' };
  expect(withType(message, 'array')).toEqual({ type: 'array', items: { type: 'string' } });
  expect(withType({ type: 'number', examples: [1.5, 2], default: 3 }, 'integer')).toEqual({
    type: 'integer',
    examples: [2],
    default: 3,
  });
});

test('what the editor cannot show is named', () => {
  expect([keptKeywords(code), keptKeywords(order)]).toEqual([['pattern', 'x-own'], ['$defs']]);
  expect([{ type: ['string', 'null'] }, order.properties.note, false].map(fieldTypeOf)).toEqual(
    Array(3).fill(undefined),
  );
});
