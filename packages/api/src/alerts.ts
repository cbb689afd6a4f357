import { alertChannels, listOf } from '@bridle/flow';
import { z } from 'zod';
import { type Route, timestamp } from './route.ts';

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

export const alertRoutes = {
  'GET /api/flows/:slug/alerts': {
    summary: 'List whom the live version alerts, and how that went',
    permission: 'read',
    response: listOf(alertRecipient),
  },
} satisfies Record<string, Route>;
