import type { StoredToolVersion } from '@bridle/api';
import { BridleError, type CustomTool, parseJson, type ToolReference } from '@bridle/flow';
import type { SelectQueryBuilder } from 'kysely';
import { newId } from '../ids.ts';
import { asInteger, contains, iso } from '../page.ts';
import type { Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { DeletedNames } from './deleted-names.ts';
import { withdrawToolFromKeys } from './keys.ts';
import { Owned } from './owned.ts';
import { ToolReferences } from './tool-references.ts';

type Row = Tables['tool_versions'];

const tablesByName = ['tool_versions', 'tool_drafts', 'tool_revisions', 'offered_tools'] as const;

function toVersion({ name, version, definition, created_by, created_at }: Row): StoredToolVersion {
  return { name, version, definition: parseJson<CustomTool>(definition), by: created_by, createdAt: iso(created_at) };
}

/** The versions of a workspace's own tools. None is ever changed. */
export class Tools extends Owned {
  /** The latest version of each, by name. */
  async list(): Promise<StoredToolVersion[]> {
    const latest = this.#select().where('version', '=', ({ selectFrom }) =>
      selectFrom('tool_versions as other')
        .select(({ fn }) => fn.max('other.version').as('latest'))
        .whereRef('other.owner', '=', 'tool_versions.owner')
        .whereRef('other.name', '=', 'tool_versions.name'),
    );
    return (await latest.orderBy('name').execute()).map(toVersion);
  }

  /** The newest first. */
  async versions(name: string): Promise<StoredToolVersion[]> {
    return (await this.#select().where('name', '=', name).orderBy('version', 'desc').execute()).map(toVersion);
  }

  /** Every version whose JSON holds this text. */
  async holding(text: string): Promise<StoredToolVersion[]> {
    return (await this.#select().where(contains('definition', text)).orderBy('name').execute()).map(toVersion);
  }

  async find({ name, version }: ToolReference): Promise<StoredToolVersion | undefined> {
    const named = this.#select().where('name', '=', name);
    const query =
      version === 'latest' ? named.orderBy('version', 'desc') : named.where('version', '=', asInteger(version));
    const row = await query.limit(1).executeTakeFirst();
    return row && toVersion(row);
  }

  /** By name, of all tools or one. A tool keeps its id when it is renamed, and shares it with its promoted copies. */
  async ids(only?: string): Promise<Map<string, string>> {
    const all = this.selectOwn('tool_versions').select(['name', 'tool_id']).distinct();
    const rows = await (only === undefined ? all : all.where('name', '=', only)).execute();
    return new Map(rows.map(({ name, tool_id }) => [name, tool_id]));
  }

  async setId(name: string, tool_id: string): Promise<void> {
    await this.updateOwn('tool_versions').set({ tool_id }).where('name', '=', name).execute();
  }

  /** Numbers go on after those of a deleted tool of the same name, so that no pin comes to mean other code. */
  async nextVersion(name: string): Promise<number> {
    return this.#after(name, await this.#latestVersion(name));
  }

  /** Adds the next version. With `after`, it refuses unless that is the latest, or 0 and there is none. */
  async add(name: string, definition: CustomTool, by: string, after?: number): Promise<number> {
    const latest = await this.#latestVersion(name);
    const version = await this.#after(name, latest);
    const tool_id = (await this.ids(name)).get(name) ?? newId('tol');
    const columns = { tool_id, definition: JSON.stringify(definition), created_by: by, created_at: Date.now() };
    // Of two saves that race, one finds its number taken.
    if ((after ?? latest) === latest && (await this.insertOwn('tool_versions', { name, version, ...columns })))
      return version;
    const detail = after === 0 ? `There is already a tool "${name}".` : `"${name}" was changed elsewhere.`;
    throw new BridleError('tool_changed', detail, { data: { version: latest } });
  }

  /** Removes a tool with any draft. Runs are not affected: each has frozen the versions that it uses. */
  remove(name: string): Promise<void> {
    return inTransaction(this.database, async (transaction) => {
      await new Tools(transaction, this.owner).#retire(name);
      for (const table of tablesByName) {
        await transaction.deleteFrom(table).where('owner', '=', this.owner).where('name', '=', name).execute();
      }
      await withdrawToolFromKeys(transaction, this.owner, name);
    });
  }

  /** Moves a tool, and all that names it, to a free name. To be used inside a transaction. */
  async rename(name: string, to: string, by: string): Promise<void> {
    const { database, owner } = this;
    await this.#retire(name);
    for (const table of tablesByName) await this.updateOwn(table).set({ name: to }).where('name', '=', name).execute();
    const keys = this.selectOwn('api_keys').select('id');
    const grants = database.updateTable('key_tools').where('name', '=', name).where('key_id', 'in', keys);
    await grants.set({ name: to }).execute();
    const [quoted, quotedTo] = [JSON.stringify(name), JSON.stringify(to)];
    await this.updateOwn('conversations')
      .set(({ fn, val }) => ({ tools: fn<string>('replace', ['tools', val(quoted), val(quotedTo)]) }))
      .where(contains('tools', quoted))
      .execute();
    await new ToolReferences(database, owner).rename(name, to, by);
    // No version named `to` before, so those that do mean this tool, and not one that was deleted.
    await new DeletedNames(database, owner).remove('tool', to);
  }

  /** The renames and deletions since a time, in order, as the audit log has them. A deletion has no `to`. */
  async movesSince(time: number): Promise<{ from: string; to?: string }[]> {
    const entries = await this.selectOwn('audit_log')
      .select(['target', 'detail'])
      .where('action', 'in', ['tool.renamed', 'tool.deleted'])
      .where('at', '>=', time)
      .orderBy('id')
      .execute();
    return entries.map(({ target, detail }) =>
      detail ? { from: detail.replace(/^From /, ''), to: target } : { from: target },
    );
  }

  async #retire(name: string): Promise<void> {
    const lastVersion = (await this.nextVersion(name)) - 1;
    if (lastVersion > 0) await new DeletedNames(this.database, this.owner).add('tool', name, lastVersion);
  }

  async #latestVersion(name: string): Promise<number> {
    return (await this.find({ name, version: 'latest' }))?.version ?? 0;
  }

  async #after(name: string, latest: number): Promise<number> {
    const deleted = await new DeletedNames(this.database, this.owner).find('tool', name);
    return Math.max(latest, deleted?.lastVersion ?? 0) + 1;
  }

  #select(): SelectQueryBuilder<Tables, 'tool_versions', Row> {
    return this.selectOwn('tool_versions').selectAll();
  }
}
