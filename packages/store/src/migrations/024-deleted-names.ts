import type { Kysely } from 'kysely';
import { required } from './column-types.ts';

interface Tables {
  audit_log: { owner: string; at: number; action: string; target: string; detail: string | null };
  definitions: { owner: string; body: string };
  deleted_names: { owner: string; kind: string; name: string; last_version: number; deleted_at: number };
}

interface Node {
  config?: { tool?: unknown; version?: unknown };
}

/** The highest version that a tool of this name is known to have had: by the audit log, or by a frozen flow's pin. */
async function lastVersionOf(database: Kysely<Tables>, owner: string, name: string): Promise<number> {
  const published = await database
    .selectFrom('audit_log')
    .select('detail')
    .where((is) => is.and({ owner, action: 'tool.published', target: name }))
    .execute();
  const frozen = await database
    .selectFrom('definitions')
    .select('body')
    .where('owner', '=', owner)
    .where('body', 'like', `%"tool":"${name}"%`)
    .execute();
  const nodes = frozen.flatMap(({ body }): Node[] => JSON.parse(body).nodes ?? []);
  return [
    ...published.map(({ detail }) => Number(detail?.replace('Version ', ''))),
    ...nodes.map(({ config }) => (config?.tool === name ? Number(config.version) : 0)),
  ].reduce((highest, version) => (version > highest && version < 2 ** 30 ? version : highest), 0);
}

export async function deletedNames(untyped: Kysely<unknown>): Promise<void> {
  const database = untyped as Kysely<Tables>;
  await database.schema
    .createTable('deleted_names')
    .addColumn('owner', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('last_version', 'integer', required)
    .addColumn('deleted_at', 'bigint', required)
    .addPrimaryKeyConstraint('deleted_names_key', ['owner', 'kind', 'name'])
    .execute();
  // Of earlier deletions, only the audit log knows.
  const deletions = await database
    .selectFrom('audit_log')
    .select(({ fn }) => ['owner', 'action', 'target', fn.max('at').as('deleted_at')])
    .where('action', 'in', ['tool.deleted', 'flow.deleted'])
    .groupBy(['owner', 'action', 'target'])
    .execute();
  for (const { owner, action, target: name, deleted_at } of deletions) {
    const kind = action.replace('.deleted', '');
    const last_version = kind === 'tool' ? await lastVersionOf(database, owner, name) : 0;
    await database.insertInto('deleted_names').values({ owner, kind, name, last_version, deleted_at }).execute();
  }
}
