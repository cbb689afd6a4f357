import type { Cluster, Scheduler } from '@bridle/engine';
import type { InstallationKeys } from './master-key.ts';
import type { RateCounts } from './rate-counts.ts';
import type { Database } from './tables.ts';
import type { Writer } from './writer.ts';

/** Where an installation is: in PostgreSQL if there is a URL, else in the data folder. */
export interface StoragePlace {
  folder: string;
  databaseUrl?: string | undefined;
}

/** What differs between the databases, for a process that executes runs. */
export interface Storage extends InstallationKeys {
  database: Database;
  writer: Writer;
  cluster: Cluster;
  scheduler: Scheduler;
  rateCounts: RateCounts;
}

export interface StorageOptions {
  /** Without it, the data folder's. */
  masterKey: string | undefined;
  leaseSeconds: number;
  onError(error: unknown, runId?: string): void;
}
