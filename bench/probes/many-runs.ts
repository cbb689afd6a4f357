import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Post } from '../calls.ts';
import { workloads } from '../workloads/index.ts';
import { input } from '../workloads/workload.ts';
import type { Subject } from './probe.ts';

const PATIENCE_MILLISECONDS = 120_000;

/** Publishes workloads under their names, with the stand-in's model at `modelPath`. */
export async function publishWorkloads(subject: Subject, names: string[], modelPath = '/v1'): Promise<void> {
  const { api, publish, standInUrl } = subject;
  await api('PUT', '/api/providers/mock', { kind: 'openai-compatible', baseUrl: standInUrl + modelPath });
  for (const name of names) await publish(name, workloads[name]?.bridle(standInUrl) ?? {});
}

/** A request of the subject's account, by default with the workloads' input. */
export function postTo({ product, account }: Subject, path: string, headers = {}, body: unknown = input): Post {
  return { url: product.url + path, headers: { authorization: `Bearer ${account.key}`, ...headers }, input: body };
}

/** How many runs of each status a subject's SQLite database holds. */
export function storedRuns({ folder }: Subject): Record<string, number> {
  using database = new DatabaseSync(join(folder, 'bridle.db'), { readOnly: true, timeout: 10_000 });
  const rows = database.prepare('select status, count(*) as runs from runs group by status').all();
  return Object.fromEntries(rows.map(({ status, runs }) => [status, runs]));
}

export async function waitUntil(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; !(await isSo()); await sleep(50))
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
}

export function inFull(count: number): string {
  return count.toLocaleString('en-US');
}
