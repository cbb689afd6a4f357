import { type AuditEntry, type AuditTopic, hasPermission, type Principal, personOf } from '@bridle/api';
import type { AuditRow } from '@bridle/engine';
import type { Expression, InsertQueryBuilder, InsertResult, SqlBool } from 'kysely';
import { contains, cursorNumber, iso, type Page, type PageRequest, readPage } from './page.ts';
import type { Database, Tables } from './tables.ts';

const LONGEST_TEXT = 500;
const SEARCHED = ['actors.email', 'removed.email', 'owners.name', 'action', 'target', 'detail'];

/** Something that was done. No part of it may hold a secret's value, or the data of a run. */
export interface AuditEvent {
  action: `${AuditTopic}.${string}`;
  target: string;
  detail?: string;
}

/** Who did it, and in which workspace. Without a user, it was done from the command line. */
type Actor = Pick<Principal, 'workspace'> & Partial<Pick<Principal, 'user' | 'key'>>;

export interface AuditFilter extends PageRequest {
  topic?: AuditTopic;
  text?: string;
  from?: number;
  to?: number;
}

/** These are no business of a team's. Their entries' `owner` is the id of the account that they are about, or that acted. */
export const SERVER_TOPICS: readonly AuditTopic[] = ['account', 'mail', 'retention'];

export function auditRow({ user, workspace, key }: Actor, { action, target, detail }: AuditEvent): AuditRow {
  const texts = { target: target.slice(0, LONGEST_TEXT), detail: detail?.slice(0, LONGEST_TEXT) || null };
  return { actor: user?.id ?? null, keyId: key?.id ?? null, owner: workspace, action, ...texts };
}

export function insertAuditRow(
  database: Database,
  { keyId, ...row }: AuditRow,
  at: number,
): InsertQueryBuilder<Tables, 'audit_log', InsertResult> {
  return database.insertInto('audit_log').values({ ...row, key_id: keyId, at });
}

/** Who did what. Entries are added and read, and nothing changes or removes one. */
export class AuditLog {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** To be called in the transaction of what was done. */
  async record(actor: Actor, event: AuditEvent): Promise<void> {
    await insertAuditRow(this.#database, auditRow(actor, event), Date.now()).execute();
  }

  /**
   * The newest first. An owner reads the workspace's entries, another member their own there, and an admin everything.
   * In the workspace that came with their account, a person also reads what they did elsewhere, and the entries
   * about that account. Once they have left that workspace, they read those in any.
   */
  async list(reader: Principal, filter: AuditFilter): Promise<Page<AuditEntry>> {
    const user = personOf(reader);
    const { topic, text, from, to } = filter;
    const cursor = cursorNumber(filter.cursor);
    let query = this.#database
      .selectFrom('audit_log')
      .innerJoin('owners', 'owners.id', 'audit_log.owner')
      .leftJoin('user as actors', 'actors.id', 'actor')
      .leftJoin('removed_people as removed', 'removed.id', 'actor')
      .leftJoin('api_keys', 'api_keys.id', 'key_id')
      .select(['audit_log.id', 'at', 'owners.name as account', 'action', 'target', 'detail'])
      .select(({ fn }) => fn.coalesce('actors.email', 'removed.email').as('by'))
      .select(['key_id', 'api_keys.name as key_name'])
      .orderBy('audit_log.id', 'desc');
    if (!user.admin) {
      const home = this.#database.selectFrom('members').select('role').where('owner', '=', user.id);
      const isAtHome = reader.workspace === user.id;
      const readsAccount = isAtHome || !(await home.where('user_id', '=', user.id).executeTakeFirst());
      query = query.where((is) => {
        const [here, theirs] = [is('audit_log.owner', '=', reader.workspace), is('actor', '=', user.id)];
        const isOfServer = is.or(SERVER_TOPICS.map((each) => is('action', 'like', `${each}.%`)));
        const readable: Expression<SqlBool>[] = [
          here.and(hasPermission(reader, 'manage') ? is.not(isOfServer) : theirs),
        ];
        if (isAtHome) readable.push(theirs);
        if (readsAccount) readable.push(is('audit_log.owner', '=', user.id).and(isOfServer));
        return is.or(readable);
      });
    }
    if (cursor !== undefined) query = query.where('audit_log.id', '<', cursor);
    if (topic) query = query.where('action', 'like', `${topic}.%`);
    if (text) query = query.where(({ or }) => or(SEARCHED.map((column) => contains(column, text))));
    if (from !== undefined) query = query.where('at', '>=', from);
    if (to !== undefined) query = query.where('at', '<', to);
    return readPage(query, filter, 'id', ({ id, at, key_id, key_name, ...row }) => ({
      id: String(id),
      at: iso(at),
      key: key_id === null ? null : { id: key_id, name: key_name ?? key_id },
      ...row,
    }));
  }
}
