import { z } from 'zod';
import { jsonObject } from '../../../json/json.ts';
import { limits } from '../../../limits.ts';

/** What the author of a Python tool writes. */
export const pythonSource = z.strictObject({
  kind: z.literal('python'),
  source: z
    .string()
    .max(limits.pythonSourceCharacters, `A tool's source has at most ${limits.pythonSourceCharacters} characters`)
    .describe('Defines run(...).'),
  timeout: z.number().positive().max(limits.pythonSeconds).default(15).describe('Seconds.'),
  effect: z
    .enum(['read', 'write'])
    .default('read')
    .describe('Only a tool that writes may send more than GET and HEAD.'),
});
export type PythonSource = z.output<typeof pythonSource>;

/** A Python tool as it is stored, with what was read from its source. */
export const pythonTool = pythonSource.extend({
  description: z.string(),
  parameters: jsonObject,
  imports: z
    .record(z.string(), z.enum(['required', 'optional']))
    .optional()
    .describe('The top-level modules that it imports from packages.'),
});
export type PythonTool = z.output<typeof pythonTool>;
