import type { WorkspaceCaps } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { notFound } from '../owned/owned.ts';
import { contains, type Page, type PageRequest, readPage } from '../page.ts';
import type { Database, Tables } from '../tables.ts';
import { providerUsageOf } from './provider-usage.ts';

type Row = Pick<WorkspaceCaps, 'id' | 'name' | 'balance' | 'spent'> & { members: unknown };

function workspaces(database: Database): SelectQueryBuilder<Tables, 'owners', Row> {
  return database
    .selectFrom('owners')
    .select(['id', 'name', 'balance', 'spent'])
    .select(sql`(select count(*) from members where owner = owners.id)`.as('members'))
    .where('deleted_at', 'is', null);
}

function ownerships(database: Database): SelectQueryBuilder<Tables, 'members' | 'user', { owner: string }> {
  const members = database.selectFrom('members').innerJoin('user', 'user.id', 'user_id');
  return members.select('owner').where('role', '=', 'owner');
}

async function withDetails(database: Database, rows: Row[]): Promise<WorkspaceCaps[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const owners = await ownerships(database).select('email').where('owner', 'in', ids).orderBy('email').execute();
  const ownersOf = Map.groupBy(owners, ({ owner }) => owner);
  const providers = await providerUsageOf(database, ids);
  return rows.map(({ id, name, members, spent, balance }) => ({
    id,
    name,
    owners: ownersOf.get(id)?.map(({ email }) => email) ?? [],
    members: Number(members),
    cap: balance === null ? null : spent + balance,
    spent,
    balance,
    providers: providers.get(id) ?? [],
  }));
}

/** All that an admin sees of a workspace, which is none of its contents. */
export async function readWorkspaceCaps(database: Database, id: string): Promise<WorkspaceCaps> {
  const [found] = await withDetails(database, await workspaces(database).where('id', '=', id).execute());
  return found ?? notFound('workspace', id);
}

/** The same of every workspace, by name. */
export async function listWorkspaceCaps(
  database: Database,
  request: PageRequest & { q?: string },
): Promise<Page<WorkspaceCaps>> {
  const { q, cursor } = request;
  let query = workspaces(database).orderBy(sql`lower(name)`).orderBy('id');
  if (q) {
    const owned = ownerships(database).where(contains('email', q));
    query = query.where((is) => is.or([contains('name', q), is('id', '=', q), is('id', 'in', owned)]));
  }
  if (cursor) {
    const last = await database.selectFrom('owners').select('name').where('id', '=', cursor).executeTakeFirst();
    if (!last) throw new BridleError('invalid_request', 'cursor: Pass the `next` of the page before, as it is.');
    query = query.where(sql<SqlBool>`(lower(name), id) > (select lower(name), id from owners where id = ${cursor})`);
  }
  const { items, next } = await readPage(query, request, 'id', (row) => row);
  return { items: await withDetails(database, items), next };
}
