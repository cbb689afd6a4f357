import type { FlowFile, Json, JsonSchema } from '@bridle/flow';
import { expect, test } from 'vitest';
import { exampleInput } from './example-input.ts';

function flowWith(input: JsonSchema | undefined, value: Json = 'done'): FlowFile {
  return {
    format: 1,
    name: 'Example',
    nodes: [
      { id: 'start', kind: 'start', config: input ? { input } : {} },
      { id: 'respond', kind: 'respond', config: { value } },
    ],
    edges: [{ from: 'start', to: 'respond' }],
  };
}

test.each<[JsonSchema, Json]>([
  [{ type: 'string', examples: ['Hi'], default: 'no' }, 'Hi'],
  [{ type: 'boolean', default: false }, false],
  [{ enum: ['a', 'b'] }, 'a'],
  [{ type: ['null', 'string'], format: 'email' }, 'ada@example.com'],
  [{ type: 'string', minLength: 9 }, 'examplexx'],
  [{ type: 'string', maxLength: 2 }, 'ex'],
  [{ type: 'integer', exclusiveMinimum: 10, multipleOf: 5 }, 15],
  [{ type: 'integer', exclusiveMaximum: -3 }, -4],
  [{ type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
  [{ type: 'array', items: { type: 'integer' }, minItems: 2, uniqueItems: true }, [1, 2]],
  [{ type: 'array', prefixItems: [{ const: 1 }, { type: 'null' }], items: false }, [1, null]],
  [{ properties: { code: { type: 'string', pattern: '^A\\d$' } }, required: ['id'] }, { id: 'example' }],
  [{ allOf: [{ properties: { a: { const: 1 } } }, { properties: { b: { const: 2 } } }] }, { a: 1, b: 2 }],
  [{ $ref: '#/$defs/id', $defs: { id: { anyOf: [{ type: 'integer' }, { type: 'null' }] } } }, 1],
  [{ type: 'object', properties: { next: { $ref: '#' } } }, { next: {} }],
])('the schema %j gives %j', (schema, expected) => {
  expect(exampleInput(flowWith(schema))).toEqual(expected);
});

test.each([undefined, { type: 'object' }])('with the schema %j, it has the fields that templates read', (schema) => {
  const value = ['{{ input.user }}', '{{ input.user.name }}', '{{ start.items[0].sku }}', '{{ input.items.size }}'];
  expect(exampleInput(flowWith(schema, value))).toEqual({ user: { name: 'example' }, items: [{ sku: 'example' }] });
});

test('a flow that reads no field gets an empty object', () => {
  expect(exampleInput(flowWith(undefined, '{{ input }}'))).toEqual({});
});
