import { z } from 'zod';

/** Servers leave a field out or set it to null, as they please. */
export const text = z.string().nullish();
export const count = z.number().nullish();
