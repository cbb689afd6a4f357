import { tmpdir } from 'node:os';
import { createEgress } from '@bridle/egress';
import { Engine } from '@bridle/engine';
import { createSandbox } from '@bridle/sandbox';
import { type Storage, Store } from '@bridle/store';
import { openGate } from '@bridle/tools';
import { noticeAlerts } from '../features/alerts/notice-alerts.ts';
import { McpServerChecks } from '../features/mcp-servers/server-checks.ts';
import { Retention } from '../features/retention/retention.ts';
import { createAccess } from '../platform/auth/access.ts';
import { cachedBudgets } from '../platform/budgets.ts';
import { Caches } from '../platform/caches.ts';
import type { Environment } from '../platform/environment.ts';
import { FlowLibrary } from '../platform/library/flow-library.ts';
import { createLoad } from '../platform/load.ts';
import { Monitor } from '../platform/monitoring/monitor.ts';
import { RunStarter } from '../platform/runs/run-starter.ts';
import type { Services } from '../platform/services.ts';
import { createSettings } from '../platform/settings/settings.ts';
import { createDuties } from './create-duties.ts';
import { createGateServices } from './gate-services.ts';
import { createMeters } from './meter.ts';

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
