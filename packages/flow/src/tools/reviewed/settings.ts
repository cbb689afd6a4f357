import { z } from 'zod';
import { shape } from '../../shaping/shape.ts';
import type { ApiParameter } from './api-parameter.ts';

/** What a reviewer decides about the tool as a whole. */
export const apiToolSettings = z.strictObject({
  description: z.string().max(4000),
  effect: z.enum(['read', 'write']),
  idempotent: z.boolean().describe('A write may be repeated under the same Idempotency-Key.'),
  approval: z.enum(['writes', 'always', 'never']).describe('Which of a model’s calls wait for a person.'),
  followRedirects: z.boolean(),
  timeout: z.number().positive().max(3600).describe('Seconds.'),
  shape,
});

/** What the tools of all reviewed kinds have. */
export type ReviewedParts = Omit<z.output<typeof apiToolSettings>, 'followRedirects'> & {
  followRedirects?: boolean;
  parameters: ApiParameter[];
};
