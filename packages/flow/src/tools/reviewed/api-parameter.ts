import { z } from 'zod';
import { anyJson, jsonObject } from '../../json/json.ts';

/** The name of a model's argument, a customer's field or a secret. */
export const plainName = z.string().regex(/^[A-Za-z_][\w-]{0,63}$/, 'A name has up to 64 letters, digits, _ and -');

export const apiParameter = z.strictObject({
  id: z.string().describe('Unique in its tool, and never changed.'),
  in: z.enum(['host', 'path', 'query', 'header', 'cookie', 'auth', 'body', 'form', 'variable', 'argument']),
  name: z.string().describe('As the request calls it; in a body, its path.'),
  class: z.enum(['fixed', 'ai', 'customer', 'secret']),
  argument: plainName.describe('What the model calls it, when it is AI-fillable. Unique in its tool.'),
  field: plainName.optional().describe('The customer’s field, when it is customer context.'),
  secret: plainName.optional().describe('The secret in the vault, when it is one.'),
  example: anyJson.optional().describe('What was imported, and what is sent while it is fixed. A secret has none.'),
  placeholder: z.string().optional().describe('What stood in for a value that has not been supplied yet.'),
  schema: jsonObject.describe('The type and constraints of its value.'),
  required: z.boolean().describe('An optional one that has no value is left out of the request.'),
  description: z.string().max(4000),
  reason: z.string().describe('Why it has this class.'),
  unsure: z.boolean(),
});
export type ApiParameter = z.output<typeof apiParameter>;
export type ParameterClass = ApiParameter['class'];

/** Where a secret or customer parameter's value comes from, as a template would name it. */
export function protectedReference({ class: kind, secret, field }: ApiParameter): [string, string] | undefined {
  if (kind === 'secret') return ['secrets', secret ?? ''];
  return kind === 'customer' ? ['customer', field ?? ''] : undefined;
}
