import { z } from 'zod';

export const triggerId = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,39}$/, 'Must be lower-case letters, digits, _ or -, and begin with a letter');

/** What every trigger has. */
export const triggerFields = {
  id: triggerId.describe('Its name, which ties it to its times, or its URL and secret, from one version to the next.'),
  enabled: z.boolean().default(false).describe('Switches it on. An imported or duplicated flow has every trigger off.'),
};
