import { tmpdir } from 'node:os';
import { createEgress, type Egress } from '@bridle/egress';
import { type Budgets, type Cluster, Engine, type TokenMeter } from '@bridle/engine';
import { createSandbox, type Sandbox } from '@bridle/sandbox';
import { type Storage, Store } from '@bridle/store';
import { openGate } from '@bridle/tools';
import { type Access, createAccess } from '../auth/access.ts';
import { RunStarter } from '../calls/run-starter.ts';
import type { Environment } from '../environment.ts';
import { FlowLibrary } from '../flows/flow-library.ts';
import { McpServerChecks } from '../mcp-client/server-checks.ts';
import { Monitor } from '../monitoring/monitor.ts';
import { createDuties } from '../schedules/create-duties.ts';
import type { DueAlerts } from '../schedules/due-alerts.ts';
import type { Duties } from '../schedules/duties.ts';
import { noticeAlerts } from '../schedules/notice-alerts.ts';
import { Retention } from '../settings/retention.ts';
import { createSettings, type Settings } from '../settings/settings.ts';
import { cachedBudgets } from './budgets.ts';
import { Caches } from './caches.ts';
import { createGateServices } from './gate-services.ts';
import { createLoad, type Load } from './load.ts';
import { createMeters } from './meter.ts';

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

/** The one place where the packages are wired together. */
export function createServices(
  storage: Storage,
  environment: Environment,
  folder: string,
  onError: Services['onError'],
): Services {
  const { database, writer, masterKey, cluster, scheduler } = storage;
  const store = new Store(database, writer, masterKey);
  const caches = new Caches(cluster);
  const budgets = cachedBudgets(store, caches);
  const { meter, tokenMeter } = createMeters(store, cluster);
  const egress = createEgress({ allowHosts: environment.allowHosts });
  const sandbox = createSandbox();
  const library = new FlowLibrary(store, caches);
  const settings = createSettings(store, caches, egress, environment);
  const { providers, mail } = settings;
  const gateServices = createGateServices(
    {
      store,
      egress,
      sandbox,
      cluster,
      onMcpCall: (owner, tool) => mcpChecks.afterCall(owner, tool),
      mcpLoosening: (owner, tool) => mcpChecks.loosening(owner, tool),
    },
    settings,
  );
  const mcpChecks: McpServerChecks = new McpServerChecks(store, gateServices, caches, onError);
  const monitor = new Monitor(store.vitals, cluster, onError);
  const engine = new Engine({
    limits: environment.limits,
    // A process on PostgreSQL need not have a data folder.
    folder: cluster.isShared ? tmpdir() : folder,
    journal: store.journal,
    scheduler,
    cluster,
    budgets,
    meter,
    tokenMeter,
    openGate: (caller) => openGate(gateServices, caller),
    visibleFields: gateServices.vault.visibleFields,
    models: (owner, id) => providers.model(owner, id),
    observer: monitor,
    flowOf: (header) => library.compiled(header.owner, header),
    onError,
  });
  const starter = new RunStarter(store, engine, cluster);
  const clock = (): number => Date.now();
  const retention = new Retention(store, cluster, clock);
  const { duties, alerts } = createDuties({ store, library, starter, mail, retention, scheduler, onError }, clock);
  monitor.addReader(noticeAlerts(duties));
  const access = createAccess(storage, store, caches, environment, onError);
  return {
    ...access,
    ...settings,
    store,
    egress,
    sandbox,
    engine,
    budgets,
    tokenMeter,
    monitor,
    metricsToken: environment.metricsToken,
    caches,
    cluster,
    load: createLoad(environment.limits),
    starter,
    library,
    mcpChecks,
    duties,
    alerts,
    retention,
    onError,
  };
}
