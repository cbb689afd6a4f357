import { tmpdir } from 'node:os';
import { createEgress, type Egress } from '@bridle/egress';
import { Budgets, Engine, type TokenMeter } from '@bridle/engine';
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
import { Caches } from './caches.ts';
import { createGateServices } from './gate-services.ts';
import { createLoad, type Load } from './load.ts';
import { createLock, type Lock } from './lock.ts';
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
  exclusively: Lock;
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
  const budgets = new Budgets((owner) => store.of(owner).budgets);
  const { meter, tokenMeter } = createMeters(store, cluster);
  const egress = createEgress({ allowHosts: environment.allowHosts });
  const sandbox = createSandbox();
  const library = new FlowLibrary(store);
  const settings = createSettings(store, egress, environment);
  const { providers, mail } = settings;
  const exclusively = createLock(cluster);
  const gateServices = createGateServices(
    {
      store,
      egress,
      sandbox,
      exclusively,
      onMcpCall: (owner, tool) => mcpChecks.afterCall(owner, tool),
      mcpLoosening: (owner, tool) => mcpChecks.loosening(owner, tool),
    },
    settings,
  );
  const mcpChecks: McpServerChecks = new McpServerChecks(store, gateServices, () => caches.forget(), onError);
  const monitor = new Monitor(store.vitals, cluster, onError);
  const engine = new Engine({
    limits: environment.limits,
    // A process on PostgreSQL need not have a data folder.
    folder: cluster ? tmpdir() : folder,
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
  const starter = new RunStarter(store, engine);
  const clock = (): number => Date.now();
  const retention = new Retention(store, exclusively, clock);
  const { duties, alerts } = createDuties({ store, library, starter, mail, retention, scheduler, onError }, clock);
  monitor.addReader(noticeAlerts(duties));
  const access = createAccess(storage, store, environment, onError);
  const caches: Caches = new Caches(cluster, [
    budgets,
    library,
    providers,
    access.keys,
    access.webhooks,
    starter,
    mcpChecks,
  ]);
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
    exclusively,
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
