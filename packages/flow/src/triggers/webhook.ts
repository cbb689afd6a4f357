import { z } from 'zod';
import { triggerFields } from './trigger-fields.ts';

export const webhook = z.strictObject({ kind: z.literal('webhook'), ...triggerFields });
export type Webhook = z.output<typeof webhook>;
