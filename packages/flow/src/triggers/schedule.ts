import { z } from 'zod';
import { triggerFields } from './trigger-fields.ts';

export const schedule = z.strictObject({
  kind: z.literal('schedule'),
  ...triggerFields,
  cron: z.string().max(200),
  timezone: z.string().max(100),
});
export type Schedule = z.output<typeof schedule>;
