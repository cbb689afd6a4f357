import type { Kysely } from 'kysely';

/** The turn of its chat that took a run's place, by Edit or Regenerate. */
export async function replacedTurns({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('runs').addColumn('replaced_in', 'integer').execute();
}
