import { BridleError } from '@bridle/flow';
import type { Kysely } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import type { Database } from '../tables.ts';
import { accounts } from './001-accounts.ts';
import { flows } from './002-flows.ts';
import { runs } from './003-runs.ts';
import { tools } from './004-tools.ts';
import { apiTools } from './005-api-tools.ts';
import { chat } from './006-chat.ts';
import { testCases } from './007-test-cases.ts';
import { usage } from './008-usage.ts';
import { acceptances } from './009-acceptances.ts';
import { people } from './010-people.ts';
import { access } from './011-access.ts';
import { website } from './012-website.ts';
import { mcpServers } from './013-mcp-servers.ts';
import { offeredTools } from './014-offered-tools.ts';
import { webhooks } from './015-webhooks.ts';
import { schedules } from './016-schedules.ts';
import { processes } from './017-processes.ts';
import { retention } from './018-retention.ts';
import { protocols } from './019-protocols.ts';
import { visibleFields } from './020-visible-fields.ts';
import { conversations } from './021-conversations.ts';
import { reservations } from './022-reservations.ts';
import { responses } from './023-responses.ts';
import { deletedNames } from './024-deleted-names.ts';
import { outcomes } from './025-outcomes.ts';
import { runList } from './026-run-list.ts';
import { replacedTurns } from './027-replaced-turns.ts';
import { rateCounts } from './028-rate-counts.ts';
import { toolHistory } from './029-tool-history.ts';
import type { ColumnTypes } from './column-types.ts';

/** A migration that was released never changes: add another. */
const steps: Record<string, (database: Kysely<unknown>, types: ColumnTypes) => Promise<void>> = {
  '001-accounts': accounts,
  '002-flows': flows,
  '003-runs': runs,
  '004-tools': tools,
  '005-api-tools': apiTools,
  '006-chat': chat,
  '007-test-cases': testCases,
  '008-usage': usage,
  '009-acceptances': acceptances,
  '010-people': people,
  '011-access': access,
  '012-website': website,
  '013-mcp-servers': mcpServers,
  '014-offered-tools': offeredTools,
  '015-webhooks': webhooks,
  '016-schedules': schedules,
  '017-processes': processes,
  '018-retention': retention,
  '019-protocols': protocols,
  '020-visible-fields': visibleFields,
  '021-conversations': conversations,
  '022-reservations': reservations,
  '023-responses': responses,
  '024-deleted-names': deletedNames,
  '025-outcomes': outcomes,
  '026-run-list': runList,
  '027-replaced-turns': replacedTurns,
  '028-rate-counts': rateCounts,
  '029-tool-history': toolHistory,
};

function newerDatabase(): BridleError {
  return new BridleError('newer_database', 'This database was written by a newer Bridle. Upgrade to open it.');
}

export function assertKnownMigrations(applied: readonly string[]): void {
  if (!applied.every((name) => name in steps)) throw newerDatabase();
}

/** Brings a database up to date in one transaction, so that neither a crash nor a second process finds it half made. */
export async function migrate(database: Database, types: ColumnTypes): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(steps).map(([name, step]): [string, Migration] => [name, { up: (db) => step(db, types) }]),
  );
  const migrator = new Migrator({ db: database, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) throw newerDatabase();
  if (error) throw error;
}
