import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { inTime } from '../../in-time.ts';
import type { Services } from '../../services.ts';
import { journalMetricsOf } from './journal-metrics.ts';

const COUNT_MILLISECONDS = 2000;

// This file is loaded at the first scrape, and only from then on is the event loop's delay sampled.
const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

/** All metrics, in Prometheus's text format. */
export async function scrape(services: Services): Promise<Response> {
  const { store, engine, load, cluster } = services;
  const ofJournal = journalMetricsOf(services);
  const registry = Registry.merge([ofProcess, ofJournal.registry]);
  const registers = [registry];
  const gauge = (name: string, help: string, value: number): void => new Gauge({ name, help, registers }).set(value);

  const stored = await inTime(COUNT_MILLISECONDS, store.vitals.countRuns(Date.now())).catch(() => undefined);
  gauge('bridle_runs_in_memory', 'Runs that this process is executing.', engine.activeCount);
  // Left out while the database does not answer, which is when the rest is needed most.
  if (stored) {
    // A lone process does not write its name on the runs that it has.
    const queued = Math.max(0, stored.due - (cluster.isShared ? 0 : engine.storedActiveCount));
    gauge('bridle_runs_waiting', 'Runs that wait for a person or a time, in the whole installation.', stored.waiting);
    gauge('bridle_runs_queued', 'Runs that wait for a process, in the whole installation.', queued);
  }

  const refused = new Counter({
    name: 'bridle_refusals_total',
    help: 'Refusals for lack of room.',
    labelNames: ['limit'],
    registers,
  });
  for (const { refusals } of [...engine.capacity.capacities, ...Object.values(load), ofJournal])
    for (const [limit, count] of Object.entries(refusals)) refused.inc({ limit }, count);

  const headers = { 'content-type': registry.contentType, 'cache-control': 'no-store' };
  return new Response(await registry.metrics(), { headers });
}
