import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkValue } from '../schema/check-json.ts';
import { dropOptionalNulls } from './optional-nulls.ts';

function cleaned(schema, value) {
  const copy = structuredClone(value);
  dropOptionalNulls(schema, copy);
  return copy;
}

test('null is left out where it is optional and not allowed, at any depth', () => {
  const line = { type: 'object', properties: { note: { type: 'string' }, next: { $ref: '#/$defs/line' } } };
  const properties = {
    id: { type: 'integer' },
    lines: { type: 'array', items: { $ref: '#/$defs/line' } },
    size: { enum: [1] },
  };
  const schema = { type: 'object', properties, required: ['id'], $defs: { line } };
  const value = { id: null, size: null, other: null, lines: [null, { note: null, next: { note: 'a', next: null } }] };
  expect(cleaned(schema, value)).toEqual({ id: null, other: null, lines: [null, { next: { note: 'a' } }] });
});

test('an optional field keeps null exactly when its schema takes it', async () => {
  const plain = fc.constantFrom(
    { type: 'string' },
    { type: 'null' },
    { type: ['integer', 'null'] },
    { enum: ['a', null] },
    { enum: ['a'] },
    { const: 1 },
    { const: null },
    {},
    true,
    { type: 'string', nullable: true },
    { type: ['string', 'null'], enum: ['a'] },
  );
  const several = fc.array(plain, { minLength: 1, maxLength: 3 });
  const field = fc.oneof(
    plain,
    fc.record({ anyOf: several }, { noNullPrototype: true }),
    fc.record({ allOf: several }, { noNullPrototype: true }),
  );
  const property = fc.property(field, (a) => {
    const schema = { type: 'object', properties: { a } };
    const isAllowed = checkValue(schema, { a: null }, 'it') === undefined;
    expect(cleaned(schema, { a: null })).toEqual(isAllowed ? { a: null } : {});
  });
  await fc.assert(property, { seed: 14, numRuns: 100 });
});
