import { randomBytes } from 'node:crypto';

/** A short random id. Owners', flows' and keys' ids stand in every run's row. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(8).toString('hex')}`;
}
