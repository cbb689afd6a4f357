import { alertChannels, limits, runStatuses } from '@bridle/flow';
import { z } from 'zod';
import { listOf, type Route, timestamp } from './route.ts';

export const scheduleState = z.object({
  id: z.string(),
  enabled: z.boolean(),
  cron: z.string(),
  timezone: z.string(),
  nextAt: timestamp.nullable().describe('Null while it is switched off. In the past while a start is being retried.'),
  delay: z.string().nullable().describe('Why the run that is due has not started yet.'),
  last: z.object({ scheduledAt: timestamp, run: z.string(), status: z.enum(runStatuses).nullable() }).nullable(),
});
export type ScheduleState = z.output<typeof scheduleState>;

export const missReasons = ['server_down', 'no_room', 'still_running', 'cannot_start'] as const;
export type MissReason = (typeof missReasons)[number];

export const scheduleMiss = z.object({
  schedule: z.string(),
  scheduledAt: timestamp.describe('The first of the times that were missed in a row.'),
  count: z.int().describe(`How many they were. ${limits.countedMisses} stands for that many or more.`),
  reason: z.enum(missReasons),
  detail: z.string(),
});
export type ScheduleMiss = z.output<typeof scheduleMiss>;

export const alertRecipient = z.object({
  channel: z.enum(alertChannels),
  target: z.string().describe('An address, or a slug.'),
  pending: z.int().describe('Events that it has not been told of yet.'),
  lastToldAt: timestamp.nullable(),
  failure: z.string().nullable().describe('Why the last attempt to tell it failed.'),
  failedRun: z
    .object({ id: z.string(), detail: z.string() })
    .nullable()
    .describe('Of a flow: the run that the last alert of a kind started, if it failed.'),
});
export type AlertRecipient = z.output<typeof alertRecipient>;

export const scheduleRoutes = {
  'GET /api/flows/:slug/schedules': {
    summary: 'List the live version’s schedules with their next and last times, and the latest misses',
    permission: 'read',
    response: listOf(scheduleState).extend({ misses: z.array(scheduleMiss).describe('The newest first.') }),
  },
  'GET /api/flows/:slug/alerts': {
    summary: 'List whom the live version alerts, and how that went',
    permission: 'read',
    response: listOf(alertRecipient),
  },
} satisfies Record<string, Route>;
