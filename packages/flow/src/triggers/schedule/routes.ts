import { z } from 'zod';
import { limits } from '../../limits.ts';
import { listOf } from '../../list-of.ts';
import { runStatuses } from '../../run/step.ts';

export const scheduleState = z.object({
  id: z.string(),
  enabled: z.boolean(),
  cron: z.string(),
  timezone: z.string(),
  nextAt: z.iso
    .datetime()
    .nullable()
    .describe('Null while it is switched off. In the past while a start is being retried.'),
  delay: z.string().nullable().describe('Why the run that is due has not started yet.'),
  last: z.object({ scheduledAt: z.iso.datetime(), run: z.string(), status: z.enum(runStatuses).nullable() }).nullable(),
});
export type ScheduleState = z.output<typeof scheduleState>;

export const missReasons = ['server_down', 'no_room', 'still_running', 'cannot_start'] as const;
export type MissReason = (typeof missReasons)[number];

export const scheduleMiss = z.object({
  schedule: z.string(),
  scheduledAt: z.iso.datetime().describe('The first of the times that were missed in a row.'),
  count: z.int().describe(`How many they were. ${limits.countedMisses} stands for that many or more.`),
  reason: z.enum(missReasons),
  detail: z.string(),
});
export type ScheduleMiss = z.output<typeof scheduleMiss>;

export const scheduleRoutes = {
  'GET /api/flows/:slug/schedules': {
    summary: 'List the live version’s schedules with their next and last times, and the latest misses',
    permission: 'read',
    response: listOf(scheduleState).extend({ misses: z.array(scheduleMiss).describe('The newest first.') }),
  },
} as const;
