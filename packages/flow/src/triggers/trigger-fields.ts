import { z } from 'zod';

/** What every trigger has. Its id ties it to what is stored of it, from one version to the next. */
export const triggerFields = {
  id: z
    .string()
    .regex(/^[a-z][a-z0-9_-]{0,39}$/, 'Must be lower-case letters, digits, _ or -, and begin with a letter'),
  enabled: z.boolean().default(false),
};
