import { mapValues } from '@bridle/flow';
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

const parts = {
  flows: Flows,
  versions: Versions,
  acceptances: Acceptances,
  definitions: Definitions,
  deletedNames: DeletedNames,
  tools: Tools,
  toolDrafts: ToolDrafts,
  mcpServers: McpServers,
  customers: Customers,
  erasure: Erasure,
  conversations: Conversations,
  chatTurns: ChatTurns,
  notes: Notes,
  downloads: Downloads,
  testCases: TestCases,
  runs: Runs,
  schedules: Schedules,
  approvals: Approvals,
  approvers: Approvers,
  ledger: Ledger,
  usage: Usage,
  budgets: Budgets,
  keys: Keys,
  offers: Offers,
  webhooks: Webhooks,
  secrets: Secrets,
  providers: Providers,
};

type Parts = { [Name in keyof typeof parts]: InstanceType<(typeof parts)[Name]> };

/** All that one workspace has, and the only way to it. */
export type WorkspaceData = Parts & { website: Website };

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
    const opened = mapValues(parts, (Part) => new Part(this.database, owner, this.#sealer)) as Parts;
    return { ...opened, website: new Website(this.database, owner, this.writer) };
  }
}
