import { z } from 'zod';
import { schedule } from './schedule.ts';
import { webhook } from './webhook.ts';

export const trigger = z.discriminatedUnion('kind', [schedule, webhook]);
export type Trigger = z.output<typeof trigger>;

/** What starts a published flow, besides a call to its endpoint. */
export const triggers = z
  .array(trigger)
  .max(20)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'Each trigger needs an id of its own');
