import { randomBytes } from 'node:crypto';
import { createEgress, type Egress } from '@bridle/egress';
import { Budgets, Engine, type Meter } from '@bridle/engine';
import type { Account, OAuthClient } from '@bridle/flow/api';
import { createSandbox, type Sandbox } from '@bridle/sandbox';
import { deriveKey, type Storage, Store } from '@bridle/store';
import { AccessTokens, type GateServices, McpSessions, openGate, type Vault } from '@bridle/tools';
import { AttemptCounter } from '../auth/attempt-counter.ts';
import { Guesses } from '../auth/guesses.ts';
import { KeyCache } from '../auth/key-cache.ts';
import { Sessions } from '../auth/sessions.ts';
import { RunStarter } from '../calls/run-starter.ts';
import type { Environment } from '../environment.ts';
import { withExampleShop } from '../example-shop/in-process.ts';
import { FlowLibrary } from '../flows/flow-library.ts';
import { Site } from '../http/site.ts';
import { McpServerChecks } from '../mcp-client/server-checks.ts';
import { Monitor } from '../monitoring/monitor.ts';
import { createDuties } from '../schedules/create-duties.ts';
import type { DueAlerts } from '../schedules/due-alerts.ts';
import type { Duties } from '../schedules/duties.ts';
import { noticeAlerts } from '../schedules/notice-alerts.ts';
import { Retention } from '../schedules/retention.ts';
import { adoptEnvironmentProviders } from '../settings/environment-providers.ts';
import { Mail } from '../settings/mail.ts';
import { ModelProviders } from '../settings/model-providers.ts';
import { SearchKey } from '../settings/search-key.ts';
import { WebhookUrls } from '../webhooks/webhook-urls.ts';
import { Caches } from './caches.ts';
import { createLoad, type Load } from './load.ts';
import { createLock, type Lock } from './lock.ts';
import { createMeter } from './meter.ts';

/** What routes work with. */
export interface Services {
  store: Store;
  egress: Egress;
  sandbox: Sandbox;
  engine: Engine;
  meter: Meter;
  monitor: Monitor;
  metricsToken: string | undefined;
  caches: Caches;
  exclusively: Lock;
  load: Load;
  starter: RunStarter;
  library: FlowLibrary;
  mcpChecks: McpServerChecks;
  providers: ModelProviders;
  mail: Mail;
  duties: Duties;
  alerts: DueAlerts;
  retention: Retention;
  search: SearchKey;
  keys: KeyCache;
  webhooks: WebhookUrls;
  sessions: Sessions;
  guesses: Guesses;
  /** What each conversation on a website has asked of this process. */
  siteRequests: AttemptCounter;
  site: Site;
  /** Creates the first account. A lone server makes a new one at each start; those of a cluster share one. */
  setupToken: string;
  /** Called for each caller before their request is handled. */
  welcome(account: Account): Promise<void> | undefined;
  onError(error: unknown, runId?: string): void;
}

/** The one place where the packages are wired together. */
export function createServices(
  { database, writer, masterKey, webhookKey, cluster, scheduler }: Storage,
  environment: Environment,
  onError: Services['onError'],
): Services {
  const site = new Site(environment.publicUrl, environment.trustedProxies);
  const store = new Store(database, writer, masterKey);
  const budgets = new Budgets((owner) => store.of(owner).budgets.list());
  const meter = createMeter(store, budgets, cluster);
  const egress = createEgress({ allowHosts: environment.allowHosts });
  const sandbox = createSandbox();
  const library = new FlowLibrary(store);
  const providers = new ModelProviders(store, egress);
  const mail = new Mail(store, environment.mail);
  const search = new SearchKey(store, environment.search);
  const exclusively = createLock(cluster);
  const vault: Vault = {
    exclusively,
    secrets: (owner, names) => store.of(owner).secrets.open(names),
    renewRefreshToken: (owner, name, secret, refreshToken) =>
      store.of(owner).secrets.renew(name, { ...secret, value: { ...(secret.value as OAuthClient), refreshToken } }),
    customer: (owner, id) => store.of(owner).customers.open(id),
  };
  const gateServices: GateServices = {
    egress: withExampleShop(egress),
    sandbox,
    vault,
    mcp: new McpSessions(egress),
    onMcpCall: (owner, tool) => mcpChecks.afterCall(owner, tool),
    accessTokens: new AccessTokens(egress, vault),
    keepsakesOf: (owner) => store.of(owner).keepsakes,
    searchSettings: () => search.settings(),
    mailSettings: () => mail.settings(),
  };
  const mcpChecks: McpServerChecks = new McpServerChecks(store, gateServices, onError);
  const monitor = new Monitor(store.vitals, cluster, onError);
  const engine = new Engine({
    limits: environment.limits,
    journal: store.journal,
    scheduler,
    cluster,
    meter,
    openGate: (caller) => openGate(gateServices, caller),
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
  const keys = new KeyCache(database, onError);
  const webhooks = new WebhookUrls(store, webhookKey);
  const caches = new Caches(cluster, [budgets, library, providers, keys, webhooks, starter]);
  return {
    store,
    egress,
    sandbox,
    engine,
    meter,
    monitor,
    metricsToken: environment.metricsToken,
    caches,
    exclusively,
    load: createLoad(environment.limits),
    starter,
    library,
    mcpChecks,
    providers,
    mail,
    duties,
    alerts,
    retention,
    search,
    keys,
    webhooks,
    sessions: new Sessions(database, masterKey, site),
    siteRequests: new AttemptCounter(100_000),
    guesses: new Guesses(masterKey, site),
    site,
    setupToken: (cluster ? deriveKey(masterKey, 'setup') : randomBytes(24)).toString('base64url'),
    welcome: adoptEnvironmentProviders(store, environment),
    onError,
  };
}
