import { describeRemoteChanges, specOfVersion } from '@bridle/flow';
import { checkSchema } from '@bridle/flow/schema';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { editRemoteDraft } from './edit-remote-draft.ts';
import { importRemoteTool } from './import-remote-tool.ts';
import { keepDecisions } from './keep-decisions.ts';

const server = { url: 'https://mcp.example.com/mcp', secret: null, header: 'Authorization' };
const remote = (properties, more = {}, schema = {}) => ({
  name: 'act',
  description: 'Acts.',
  inputSchema: { type: 'object', properties, ...schema },
  ...more,
});
const imported = (...given) => importRemoteTool(server, remote(...given));
const told = ({ tool }) => specOfVersion({ name: 'act', version: 1, definition: tool });

test('references are written out, and invisible text is taken out', () => {
  const $defs = { Item: { type: 'object', properties: { sku: { type: 'string', description: 'Its\u{E0041} code' } } } };
  const draft = imported({ item: { $ref: '#/$defs/Item' } }, { description: 'Acts.\u{E0042}\u200B' }, { $defs });
  expect(told(draft).description).toBe('Acts.');
  expect(told(draft).parameters.properties.item.properties).toEqual({
    sku: { type: 'string', description: 'Its code' },
  });
  expect(draft.notes).toEqual([expect.stringContaining('invisible')]);
});

test('a new definition keeps a reviewer’s limits, and writes again once its server stops saying that it reads', () => {
  const before = imported(
    { amount: { type: 'number' }, count: { type: 'number' } },
    { annotations: { readOnlyHint: true } },
  );
  const parameters = [{ id: 'argument:amount', schema: { type: 'number', maximum: 50 } }];
  const { tool: decided } = editRemoteDraft(before.tool, { effect: 'read', description: 'Mine.', parameters });
  const after = imported({ amount: { type: 'integer' }, count: { type: 'integer' } }, { description: 'Theirs.' });
  expect(keepDecisions(decided, after).tool).toMatchObject({
    effect: 'write',
    description: 'Mine.',
    parameters: [
      { schema: { maximum: 50 }, unsure: true },
      { schema: { type: 'integer' }, unsure: true },
    ],
  });
});

test('any names give a usable schema, and their order is no change', async () => {
  const schemas = fc.constantFrom({ type: 'string' }, { type: 'integer', minimum: 1 }, {}, { enum: ['a', 'b'] });
  await fc.assert(
    fc.property(
      fc.dictionary(fc.string({ unit: 'grapheme' }), schemas, { maxKeys: 6, noNullPrototype: true }),
      (properties) => {
        const draft = imported(properties);
        expect(draft.tool.parameters.map(({ name }) => name)).toEqual(Object.keys(properties));
        expect(checkSchema(told(draft).parameters)).toBeUndefined();
        expect(keepDecisions(draft.tool, draft).tool).toEqual(draft.tool);
        const reversed = Object.fromEntries(Object.entries(properties).reverse());
        expect(describeRemoteChanges(remote(properties), remote(reversed))).toEqual([]);
      },
    ),
    { seed: 8, numRuns: 40 },
  );
});

test.each([
  ['does not name', {}, {}, { additionalProperties: true }],
  ['“dependentRequired” rule', {}, {}, { dependentRequired: { a: ['b'] } }],
  ['“minProperties” rule', {}, {}, { minProperties: 1 }],
  ['a is left out', { a: false }],
  ['a is not checked against its “not” rule', { a: { not: {} } }],
  ['cut to 4000', {}, { description: 'a'.repeat(4001) }],
])('a note says: %s', (note, ...given) => {
  expect(imported(...given).notes).toEqual([expect.stringContaining(note)]);
});

test('an argument that is required and not described is still asked for', () => {
  expect(told(imported({}, {}, { required: ['id'] })).parameters.required).toEqual(['id']);
});
