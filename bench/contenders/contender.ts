import type { Workload } from '../workloads/workload.ts';

/** What a product is started with. */
export interface Trial {
  name: string;
  workload: Workload;
  standInUrl: string;
  /** An empty folder for its data. */
  folder: string;
}

/** A product that is serving one workload. */
export interface Contender {
  pid: number;
  url: string;
  headers: Record<string, string>;
  /** From starting the process to its first answer at /healthz. */
  startMs: number;
  /** Stops it. A product that keeps runs checks that it has one for each answer, and says what each took on disk. */
  finish(answers: number): Promise<{ bytesPerRun: number }>;
}

/** Rejects unless the server says that it is healthy. */
export async function checkHealth(url: string): Promise<void> {
  const response = await fetch(`${url}/healthz`);
  const body = await response.text();
  if (!response.ok) throw new Error(`${url}/healthz answered ${response.status}: ${body}`);
}
