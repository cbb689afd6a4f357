import type { JournalEntry } from '@bridle/engine';
import { confirmMasterKey, loadKeys } from '../master-key.ts';
import { Sealer } from '../sealer.ts';
import type { Storage, StorageOptions } from '../storage.ts';
import type { Database } from '../tables.ts';
import { PostgresCluster } from './cluster.ts';
import { type DueRun, jobStatements, openJobs } from './jobs.ts';
import { PostgresRateCounts } from './rate-counts.ts';
import { JobScheduler } from './scheduler.ts';
import { releaseOrphans } from './takeover.ts';
import { Vacuum } from './vacuum.ts';
import { PostgresWriter } from './writer.ts';

function dueRuns(entries: readonly JournalEntry[]): DueRun[] {
  return entries.flatMap(({ header: { id, owner }, status, holder, wakesAt }) => {
    const dueAt = status === 'running' ? 0 : wakesAt;
    return holder === undefined && dueAt !== undefined ? { id, owner, wakesAt: dueAt } : [];
  });
}

export async function postgresStorage(
  resources: AsyncDisposableStack,
  database: Database,
  folder: string,
  url: string,
  { masterKey: given, leaseSeconds, onError }: StorageOptions,
): Promise<Storage> {
  const { masterKey, webhookKey } = await loadKeys(database, folder, given);
  const boss = resources.adopt(await openJobs(url, onError), (started) => started.stop({ graceful: false }));
  const writer = new PostgresWriter(url, new Vacuum(url, onError), (entries) => jobStatements(boss, dueRuns(entries)));
  resources.defer(() => writer.close());
  const cluster = new PostgresCluster(url, new Sealer(masterKey), leaseSeconds);
  resources.defer(() => cluster.close());
  await cluster.join();
  resources.defer(async () => {
    await cluster.lease.close();
    // So that the others need not wait for their next look.
    if (await releaseOrphans(database, boss).catch(() => false)) cluster.tell('jobs', null);
  });
  // A rotation sees only the processes that have joined, and are within reach.
  await confirmMasterKey(database, masterKey);
  cluster.onGap(() => {
    confirmMasterKey(database, masterKey).catch((error) => {
      // Left uncaught: what this process encrypted from now on, nobody could open.
      if (error.code === 'master_key') throw error;
    });
  });
  return {
    database,
    masterKey,
    webhookKey,
    writer,
    cluster,
    scheduler: new JobScheduler(database, boss, cluster, onError),
    rateCounts: new PostgresRateCounts(database, masterKey),
  };
}
