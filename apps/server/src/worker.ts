import { BridleError } from '@bridle/flow';
import { Hono } from 'hono';
import { readEnvironment } from './platform/environment.ts';
import { answerError } from './platform/http/answer-error.ts';
import { type Address, listen } from './platform/http/listen.ts';
import type { App } from './platform/http/mount.ts';
import { jsonResponse, problemResponse } from './platform/http/problem.ts';
import { mountMonitoring } from './platform/monitoring/routes.ts';
import type { Services } from './platform/services.ts';
import { type Close, openRuntime, type RuntimeOptions } from './wiring/runtime.ts';

export interface WorkerOptions extends RuntimeOptions {
  /** Where to serve health, readiness and metrics. Without it the worker listens nowhere. */
  address?: Address;
}

export interface RunningWorker {
  url: string | undefined;
  close: Close;
}

function monitoringApp(services: Services): App {
  const app: App = new Hono();
  app.get('/healthz', () => jsonResponse({ ok: true }));
  mountMonitoring(app, services);
  const detail = 'A worker serves only GET /healthz, /readyz and /metrics.';
  app.notFound(() => problemResponse(404, { code: 'not_found', detail }));
  app.onError((error) => answerError(services, error));
  return app;
}

/** Executes queued runs, timers and schedules, and serves no app. */
export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  if (!readEnvironment(options.variables).databaseUrl) {
    const detail = 'A worker needs PostgreSQL: set BRIDLE_DATABASE_URL. On SQLite, "bridle serve" does all the work.';
    throw new BridleError('invalid_setting', detail);
  }
  await using starting = new AsyncDisposableStack();
  const { services, begin } = await openRuntime(starting, options);
  const listener = options.address && (await listen(monitoringApp(services), options.address));
  starting.defer(() => listener?.close());
  return { url: listener?.url, close: await begin() };
}
