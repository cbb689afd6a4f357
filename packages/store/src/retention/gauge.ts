import type { RawBuilder } from 'kysely';

/** How a database's size is told. Sizes are bytes. */
export interface Gauge {
  /** What the files take, and how much of that is free, if the database knows without reading them. */
  glance(): Promise<{ files: number; free: number | undefined }>;
  /** What the data takes, without the room that deleted rows have left. */
  measure(stopping: AbortSignal): Promise<number>;
  /** The most that should be removed between two measurements. */
  readonly stride: number;
  /** What the events of a row of `run_events` take. It must not need to read them. */
  readonly eventBytes: RawBuilder<number>;
}
