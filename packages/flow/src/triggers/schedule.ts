import { z } from 'zod';
import { anyJson, type Json } from '../json/json.ts';
import { parseJson } from '../json/parse-json.ts';
import type { Path } from '../json/paths.ts';
import { limits } from '../limits.ts';
import type { NodeChecker } from '../nodes/node-spec.ts';
import { triggerFields } from './trigger-fields.ts';

export const schedule = z.strictObject({
  kind: z.literal('schedule'),
  ...triggerFields,
  cron: z.string().max(200),
  timezone: z.string().max(100),
  input: anyJson
    .refine(
      (input) => JSON.stringify(input).length <= limits.scheduleInputCharacters,
      `Must be at most ${limits.scheduleInputCharacters} characters as JSON`,
    )
    .optional(),
  /** Whether a run may start while the one before it has not ended. */
  overlap: z.boolean().optional(),
  /** Whether the latest time that could not be kept still runs, however late. */
  catchUp: z.boolean().optional(),
});
export type Schedule = z.output<typeof schedule>;

/** When a schedule fires. */
export type Timing = Pick<Schedule, 'cron' | 'timezone'>;

/** What is wrong with each part of a timing. */
export type TimingFaults = Partial<Timing>;

/** What a schedule's runs are given. It is a copy, since an input schema writes its defaults into it. */
export function scheduledInput({ input = {} }: Schedule): Json {
  return parseJson(JSON.stringify(input));
}

export function checkSchedule(checked: Schedule, path: Path, check: NodeChecker): void {
  for (const [part, fault] of Object.entries(check.checkTiming?.(checked) ?? {}))
    check.error('invalid_schedule', [...path, part], fault);
}
