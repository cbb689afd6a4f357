import type { WorkspaceContents } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type SelectQueryBuilder, sql } from 'kysely';
import { Members } from '../owned/members.ts';
import { notFound } from '../owned/owned.ts';
import type { Database, Tables } from '../tables.ts';
import { settleWorkspaces } from '../workspaces.ts';

async function count<Table extends keyof Tables>(rows: SelectQueryBuilder<Tables, Table, object>): Promise<number> {
  const counted = (rows as SelectQueryBuilder<Tables, never, object>).select(({ fn }) => fn.countAll().as('count'));
  return Number((await counted.executeTakeFirstOrThrow()).count);
}

/** What deleting a workspace would take. */
export async function contentsOf(database: Database, id: string): Promise<WorkspaceContents> {
  const workspace = database.selectFrom('owners').select('name').where('id', '=', id).where('deleted_at', 'is', null);
  const { name } = (await workspace.executeTakeFirst()) ?? notFound('workspace', id);
  const flows = database.selectFrom('flows').where('owner', '=', id).where('slug', 'is not', null);
  const keys = database.selectFrom('api_keys').where('owner', '=', id).where('revoked_at', 'is', null);
  const runs = database
    .selectFrom('runs')
    .where('owner', '=', id)
    .where('status', '<>', sql.lit('succeeded' as const));
  const named = (table: 'tool_versions' | 'tool_drafts'): SelectQueryBuilder<Tables, typeof table, { name: string }> =>
    database.selectFrom(table).select('name').where('owner', '=', id);
  const shared = database.selectFrom('providers').select('name').where('owner', '=', id).where('shared', '=', 1);
  return {
    id,
    name,
    members: await new Members(database, id).list(),
    flows: await count(flows),
    liveFlows: await count(flows.where('live_version', 'is not', null)),
    tools: (await named('tool_versions').union(named('tool_drafts')).execute()).length,
    secrets: await count(database.selectFrom('secrets').where('owner', '=', id)),
    customers: await count(database.selectFrom('customers').where('owner', '=', id)),
    tables: await count(database.selectFrom('data_tables').where('owner', '=', id).where('name', 'is not', null)),
    limitedKeys: await count(keys.where('limited', '=', 1)),
    unfinishedRuns: await count(runs.where('status', 'in', ['running', 'waiting'])),
    sharedProviders: (await shared.orderBy('name').execute()).map((provider) => provider.name),
  };
}

/**
 * Takes a workspace from everyone, and leaves its rows to the `Purger`. From then on it rests, like one whose members are
 * all disabled. Needs a transaction.
 */
export async function markDeleted(database: Database, id: string): Promise<WorkspaceContents> {
  const contents = await contentsOf(database, id);
  if (contents.sharedProviders.length > 0) {
    const names = contents.sharedProviders.map((name) => `"${name}"`).join(', ');
    throw new BridleError(
      'provider_shared',
      `"${contents.name}" shares ${names} with every workspace, whose flows would fail without that. An admin who is a member must first stop sharing it, in Settings → Providers.`,
    );
  }
  const now = Date.now();
  await database.updateTable('owners').set({ deleted_at: now, purge_at: now }).where('id', '=', id).execute();
  await database.deleteFrom('members').where('owner', '=', id).execute();
  const flows = database.selectFrom('flows').select('id').where('owner', '=', id);
  await database.deleteFrom('flow_approvers').where('flow_id', 'in', flows).execute();
  await settleWorkspaces(database);
  return contents;
}
