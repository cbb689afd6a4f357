import { z } from 'zod';
import { anyJson, asText } from '../json/json.ts';
import { defineTool } from './tool-spec.ts';

export const jsonParse = defineTool({
  name: 'json_parse',
  title: 'JSON Parse',
  description: 'Turns JSON text into a value.',
  icon: 'braces',
  schema: z.strictObject({ text: z.string().describe('The JSON text.') }),
  isPure: true,
  example: { text: '{"id": 7, "tags": ["a", "b"]}' },
  summary: ({ text }) => asText(text),
});

export const jsonStringify = defineTool({
  name: 'json_stringify',
  title: 'JSON Stringify',
  description: 'Turns a value into JSON text.',
  icon: 'quote',
  schema: z.strictObject({
    value: anyJson.describe('Any value.'),
    indent: z.int().min(0).max(10).default(0).describe('Spaces for each level; 0 gives one line.'),
  }),
  isPure: true,
  example: { value: { id: 7, tags: ['a', 'b'] }, indent: 2 },
  summary: ({ value }) => asText(value),
});
