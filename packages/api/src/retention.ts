import { z } from 'zod';
import { type Route, timestamp } from './route.ts';

const days = z.int().min(1).max(36_500).nullable();

/** Null switches a rule off. */
export const retentionPolicy = z.strictObject({
  days: days.describe('How long a run is kept after its end.'),
  gigabytes: z.number().min(0.01).max(1_000_000).nullable().describe('The size above which the oldest runs go sooner.'),
  ledgerDays: days.describe('How long the ledger keeps each charge. Balances and totals are always kept.'),
});
export type RetentionPolicy = z.output<typeof retentionPolicy>;

const removed = z.object({ runsByAge: z.int(), runsBySize: z.int(), charges: z.int() });
export type Removed = z.output<typeof removed>;

const retentionStatus = z.object({
  bytes: z.int().describe('What counts against the size limit.'),
  fileBytes: z.int().describe('What the database takes on disk, with the room that it will use again.'),
  oldestRunAt: timestamp.nullable(),
  checkedAt: timestamp.nullable().describe('When the last pass ended.'),
  agesAt: timestamp.nullable().describe('After a jump of the clock or a long stop, the earlier time that ages go by.'),
  cannotFit: z.boolean().describe('Whether that pass found the data over the limit, and no more that it may remove.'),
  lastRemoval: removed.extend({ at: timestamp }).nullable().describe('The last pass that removed runs or charges.'),
});
export type RetentionStatus = z.output<typeof retentionStatus>;

const retention = z.object({
  ...retentionPolicy.shape,
  status: retentionStatus.nullable().describe('For admins only.'),
});

export const retentionRoutes = {
  'GET /api/retention': { summary: 'Read how long runs are kept', permission: 'read', response: retention },
  'PUT /api/retention': {
    summary: 'Set how long runs are kept, for every workspace. What is past the limits is removed at once.',
    permission: 'admin',
    body: retentionPolicy,
    response: retention,
  },
} satisfies Record<string, Route>;
