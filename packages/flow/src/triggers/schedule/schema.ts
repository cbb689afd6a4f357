import { z } from 'zod';
import { anyJson, copyJson, type Json } from '../../json/json.ts';
import { limits } from '../../limits.ts';
import { triggerFields } from '../trigger-fields.ts';

export const schedule = z.strictObject({
  kind: z.literal('schedule').describe('Runs the published flow at the times of a cron pattern.'),
  ...triggerFields,
  cron: z
    .string()
    .max(200)
    .describe(
      'Minute, hour, day of the month, month and day of the week; or `@hourly`, `@daily`, `@weekly`, `@monthly`, `@yearly`.',
    ),
  timezone: z
    .string()
    .max(100)
    .describe('An IANA name such as `America/New_York`, or `UTC`. Offsets and abbreviations are refused.'),
  input: anyJson
    .refine(
      (input) => JSON.stringify(input).length <= limits.scheduleInputCharacters,
      `Must be at most ${limits.scheduleInputCharacters} characters as JSON`,
    )
    .optional()
    .describe('The run’s input, or else `{}`. It must fit the input schema, and have what a step is sure to read.'),
  overlap: z.boolean().optional().describe('Starts a run even while the schedule’s last one has not ended.'),
  catchUp: z.boolean().optional().describe('Runs the latest time that could not be kept, however late.'),
});
export type Schedule = z.output<typeof schedule>;

/** What a schedule's runs are given. It is a copy, since an input schema writes its defaults into it. */
export function scheduledInput({ input = {} }: Schedule): Json {
  return copyJson(input);
}
