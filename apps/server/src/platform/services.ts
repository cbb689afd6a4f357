import type { Egress } from '@bridle/egress';
import type { Budgets, Cluster, Engine, TokenMeter } from '@bridle/engine';
import type { Sandbox } from '@bridle/sandbox';
import type { Store } from '@bridle/store';
import type { DueAlerts } from '../features/alerts/due-alerts.ts';
import type { McpServerChecks } from '../features/mcp-servers/server-checks.ts';
import type { Retention } from '../features/retention/retention.ts';
import type { Access } from './auth/access.ts';
import type { Caches } from './caches.ts';
import type { Duties } from './jobs/duties.ts';
import type { FlowLibrary } from './library/flow-library.ts';
import type { Load } from './load.ts';
import type { Monitor } from './monitoring/monitor.ts';
import type { RunStarter } from './runs/run-starter.ts';
import type { Settings } from './settings/settings.ts';

/** What routes work with. */
export interface Services extends Access, Settings {
  store: Store;
  egress: Egress;
  sandbox: Sandbox;
  engine: Engine;
  budgets: Budgets;
  tokenMeter: TokenMeter;
  monitor: Monitor;
  metricsToken: string | undefined;
  caches: Caches;
  cluster: Cluster;
  load: Load;
  starter: RunStarter;
  library: FlowLibrary;
  mcpChecks: McpServerChecks;
  duties: Duties;
  alerts: DueAlerts;
  retention: Retention;
  onError(error: unknown, runId?: string): void;
}

/** A feature's own service: made when a server first needs it, and kept for as long as that server runs. */
export function defineService<Service>(create: (services: Services) => Service): (services: Services) => Service {
  const made = new WeakMap<Services, Service>();
  return (services) => made.getOrInsertComputed(services, create);
}
