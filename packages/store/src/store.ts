import { LRUCache } from 'lru-cache';
import { AuditLog } from './audit-log.ts';
import { LocalCredits } from './credits.ts';
import { SqlJournal } from './journal.ts';
import { Acceptances } from './owned/acceptances.ts';
import { Approvals } from './owned/approvals.ts';
import { Approvers } from './owned/approvers.ts';
import { Budgets } from './owned/budgets.ts';
import { ChatTurns } from './owned/chat-turns.ts';
import { Conversations } from './owned/conversations.ts';
import { Customers } from './owned/customers.ts';
import { Definitions } from './owned/definitions.ts';
import { DeletedNames } from './owned/deleted-names.ts';
import { Downloads } from './owned/downloads.ts';
import { Erasure } from './owned/erasure.ts';
import { Flows } from './owned/flows.ts';
import { Keys } from './owned/keys.ts';
import { Ledger } from './owned/ledger.ts';
import { McpServers } from './owned/mcp-servers.ts';
import { Notes } from './owned/notes.ts';
import { Offers } from './owned/offers.ts';
import { Providers } from './owned/providers.ts';
import { Runs } from './owned/runs.ts';
import { Schedules } from './owned/schedules.ts';
import { Secrets } from './owned/secrets.ts';
import { TestCases } from './owned/test-cases.ts';
import { ToolDrafts } from './owned/tool-drafts.ts';
import { Tools } from './owned/tools.ts';
import { Usage } from './owned/usage.ts';
import { Versions } from './owned/versions.ts';
import { Webhooks } from './owned/webhooks.ts';
import { Website } from './owned/website.ts';
import { AlertOutbox } from './schedules/alert-outbox.ts';
import { Timetable } from './schedules/timetable.ts';
import { Sealer } from './sealer.ts';
import { Settings } from './settings.ts';
import type { Database } from './tables.ts';
import { inTransaction } from './transaction.ts';
import { Vitals } from './vitals.ts';
import type { Writer } from './writer.ts';

/** All that one workspace has, and the only way to it. */
export interface WorkspaceData {
  flows: Flows;
  versions: Versions;
  acceptances: Acceptances;
  definitions: Definitions;
  deletedNames: DeletedNames;
  tools: Tools;
  toolDrafts: ToolDrafts;
  mcpServers: McpServers;
  customers: Customers;
  erasure: Erasure;
  conversations: Conversations;
  chatTurns: ChatTurns;
  notes: Notes;
  downloads: Downloads;
  testCases: TestCases;
  runs: Runs;
  schedules: Schedules;
  approvals: Approvals;
  approvers: Approvers;
  ledger: Ledger;
  usage: Usage;
  budgets: Budgets;
  keys: Keys;
  offers: Offers;
  website: Website;
  webhooks: Webhooks;
  secrets: Secrets;
  providers: Providers;
}

/** Everything that a server keeps. */
export class Store {
  readonly database: Database;
  readonly writer: Writer;
  readonly journal: SqlJournal;
  readonly credits: LocalCredits;
  readonly settings: Settings;
  readonly audit: AuditLog;
  readonly timetable: Timetable;
  readonly alerts: AlertOutbox;
  readonly vitals: Vitals;
  readonly #masterKey: string;
  readonly #sealer: Sealer;
  /** They hold no data. Making one for each request would only cost time. */
  readonly #workspaces = new LRUCache<string, WorkspaceData>({ max: 1000, memoMethod: (owner) => this.#open(owner) });

  constructor(database: Database, writer: Writer, masterKey: string) {
    this.#masterKey = masterKey;
    this.database = database;
    this.writer = writer;
    this.journal = new SqlJournal(database, writer);
    this.credits = new LocalCredits(database);
    this.audit = new AuditLog(database);
    this.timetable = new Timetable(database);
    this.alerts = new AlertOutbox(database);
    this.vitals = new Vitals(database, writer);
    this.#sealer = new Sealer(masterKey);
    this.settings = new Settings(database, this.#sealer);
  }

  of(workspace: string): WorkspaceData {
    return this.#workspaces.memo(workspace);
  }

  /** Does work with a store whose queries are one transaction. Until it ends, any other query on SQLite waits. */
  transaction<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
    return inTransaction(this.database, (transaction) => work(new Store(transaction, this.writer, this.#masterKey)));
  }

  #open(owner: string): WorkspaceData {
    const { database } = this;
    return {
      flows: new Flows(database, owner),
      versions: new Versions(database, owner),
      acceptances: new Acceptances(database, owner),
      definitions: new Definitions(database, owner),
      deletedNames: new DeletedNames(database, owner),
      tools: new Tools(database, owner),
      toolDrafts: new ToolDrafts(database, owner),
      mcpServers: new McpServers(database, owner),
      customers: new Customers(database, owner, this.#sealer),
      erasure: new Erasure(database, owner),
      chatTurns: new ChatTurns(database, owner),
      conversations: new Conversations(database, owner),
      notes: new Notes(database, owner),
      downloads: new Downloads(database, owner),
      testCases: new TestCases(database, owner),
      runs: new Runs(database, owner),
      schedules: new Schedules(database, owner),
      approvals: new Approvals(database, owner),
      approvers: new Approvers(database, owner),
      ledger: new Ledger(database, owner),
      usage: new Usage(database, owner),
      budgets: new Budgets(database, owner),
      keys: new Keys(database, owner),
      offers: new Offers(database, owner),
      website: new Website(database, owner, this.writer),
      webhooks: new Webhooks(database, owner, this.#sealer),
      secrets: new Secrets(database, owner, this.#sealer),
      providers: new Providers(database, owner, this.#sealer),
    };
  }
}
