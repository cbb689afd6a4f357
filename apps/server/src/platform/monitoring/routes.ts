import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { authorise, bearerOf } from '../auth/authorise.ts';
import type { App } from '../http/mount.ts';
import { jsonResponse, problemResponse } from '../http/problem.ts';
import type { Services } from '../services.ts';
import type { Hindrance } from './readiness.ts';

const details: Record<Hindrance, string> = {
  draining: 'This process is stopping.',
  database_unreachable: 'The database does not answer.',
  commits_failing: 'The last runs could not be stored.',
  lease_lapsed: 'This process’s lease has lapsed.',
};

function bears(incoming: IncomingMessage, token: string | undefined): boolean {
  const given = bearerOf(incoming);
  return !!token && !!given && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer'));
}

/** Readiness and the metrics, for a server and a worker alike. They are for machines that watch it, and no part of the API. */
export function mountMonitoring(app: App, services: Services): void {
  app.get('/readyz', async () => {
    const code = await services.monitor.readiness.hindrance();
    return code ? problemResponse(503, { code, detail: details[code] }) : jsonResponse({ ok: true });
  });
  app.get('/metrics', async ({ env: { incoming } }) => {
    if (!bears(incoming, services.environment.metricsToken))
      await authorise(services, incoming, { permission: 'admin' });
    return (await import('./metrics/scrape.ts')).scrape(services);
  });
}
