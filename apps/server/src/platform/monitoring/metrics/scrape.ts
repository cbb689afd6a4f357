import { collectDefaultMetrics, type Metric, Registry } from 'prom-client';
import type { Services } from '../../services.ts';
import { families } from './families.ts';

// This file is loaded at the first scrape, and only from then on is the event loop's delay sampled.
const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

/** All metrics, in Prometheus's text format. */
export async function scrape(services: Services): Promise<Response> {
  const registry = Registry.merge([ofProcess]);
  // prom-client's own histograms cannot be given counts that were made before it was loaded.
  for (const family of await families(services))
    registry.registerMetric({ name: family.name, get: () => family } as unknown as Metric);
  const headers = { 'content-type': registry.contentType, 'cache-control': 'no-store' };
  return new Response(await registry.metrics(), { headers });
}
