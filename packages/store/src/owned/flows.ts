import type { FlowDetail, SeenDraft } from '@bridle/api';
import { BridleError, type FlowFile, mapYielding, parseJson, withoutPins } from '@bridle/flow';
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import { applyChanges, holdFilesOf, releasing } from '../files/holds.ts';
import { newId } from '../ids.ts';
import { asInteger } from '../page.ts';
import type { Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { definitionId } from './definitions.ts';
import { DeletedNames } from './deleted-names.ts';
import { type DraftFacts, draftFacts } from './flow-facts.ts';
import { withdrawFromKeys } from './keys.ts';
import { notFound, Owned } from './owned.ts';

export interface StoredFlow {
  id: string;
  slug: string;
  draft: FlowFile;
  revision: number;
  live: { version: number; definitionId: string; publishedAt: number; publishedBy: string } | undefined;
  latestVersion: number | null;
  /** Whether the draft differs from the live version. */
  changed: boolean;
  updatedAt: number;
  updatedBy: string | null;
}

export interface Editor {
  email: string;
  /** With it, a draft may take their own uploads. */
  id?: string;
}

type DraftColumns = DraftFacts & Pick<Tables['flows'], 'name' | 'draft' | 'draft_id' | 'updated_at' | 'updated_by'>;

/** Joins `flows` to `flow_versions as live`. */
export const isLiveVersion: RawBuilder<SqlBool> = sql`live.flow_id = flows.id and live.version = flows.live_version`;

function draftChanged({ revision }: StoredFlow): BridleError {
  return new BridleError('draft_changed', 'The draft was changed elsewhere. Load it again.', { data: { revision } });
}

/** A workspace's flows and their drafts. */
export class Flows extends Owned {
  #editor: Editor | undefined;

  /** The same flows, with each save in a person's name. It is stored as text, to outlast their account. */
  editedBy(editor: Editor): Flows {
    const flows = new Flows(this.database, this.owner);
    flows.#editor = editor;
    return flows;
  }

  /** The last changed first. */
  list(): Promise<StoredFlow[]> {
    return this.#read(undefined);
  }

  /** Refuses a flow or a draft other than the one that the caller has seen. */
  async get(slug: string, { flowId, revision }: SeenDraft = {}): Promise<StoredFlow> {
    const flow = (await this.find(slug)) ?? notFound('flow', slug);
    if (flowId !== undefined && flowId !== flow.id) {
      throw new BridleError('not_found', `This flow was deleted, and "${slug}" is another one.`);
    }
    if (revision !== undefined && revision !== flow.revision) throw draftChanged(flow);
    return flow;
  }

  async find(slug: string): Promise<StoredFlow | undefined> {
    return (await this.#read(slug))[0];
  }

  /** Which draft and versions a flow is at, without reading any. */
  async head(slug: string): Promise<Pick<FlowDetail, 'id' | 'revision' | 'liveVersion' | 'latestVersion'>> {
    const head = await this.selectOwn('flows')
      .select(['id', 'revision', 'live_version as liveVersion', 'latest_version as latestVersion'])
      .where('slug', '=', slug)
      .executeTakeFirst();
    return head ?? notFound('flow', slug);
  }

  /** False if the slug is taken. */
  async create(slug: string, draft: FlowFile): Promise<boolean> {
    const row = { id: newId('flw'), slug, revision: 1, ...this.#draftColumns(draft) };
    const isNew = await this.insertOwn('flows', row);
    if (isNew) await this.#holdFiles(row.id, row.draft);
    return isNew;
  }

  /** Refuses to overwrite a flow or a draft other than the one that the caller has seen. */
  async save(slug: string, draft: FlowFile, { flowId, revision }: SeenDraft = {}): Promise<void> {
    const columns = this.#draftColumns(draft);
    const saved = await this.updateOwn('flows')
      .set((column) => ({ ...columns, revision: column('revision', '+', 1) }))
      .where('slug', '=', slug)
      .$if(flowId !== undefined, (query) => query.where('id', '=', flowId as string))
      .$if(revision !== undefined, (query) => query.where('revision', '=', asInteger(revision as number)))
      .returning('id')
      .executeTakeFirst();
    if (!saved) throw draftChanged(await this.get(slug, { flowId }));
    await this.#holdFiles(saved.id, columns.draft);
  }

  /** Frees the slug, and takes the flow from its keys and approvers. The row stays, since runs and the ledger name it. */
  async remove(slug: string, flowId: string): Promise<void> {
    const { id, latestVersion } = await this.get(slug, { flowId });
    await inTransaction(this.database, async (transaction) => {
      await transaction.updateTable('flows').set({ slug: null }).where('id', '=', id).execute();
      if (latestVersion) await new DeletedNames(transaction, this.owner).add('flow', slug, latestVersion);
      await transaction.deleteFrom('test_cases').where('flow_id', '=', id).execute();
      await transaction.deleteFrom('flow_approvers').where('flow_id', '=', id).execute();
      await applyChanges(transaction, () => releasing(transaction, sql`owner = ${this.owner} and flow_id = ${id}`));
      await withdrawFromKeys(transaction, this.owner, id);
    });
  }

  #holdFiles(id: string, draft: string): Promise<void> {
    return holdFilesOf(this.database, { owner: this.owner, id, flowId: id, editor: this.#editor?.id }, draft);
  }

  #draftColumns(flow: FlowFile): DraftColumns {
    const draft = JSON.stringify(flow);
    return {
      name: flow.name,
      draft,
      draft_id: definitionId(this.owner, JSON.stringify(withoutPins(flow))),
      updated_at: Date.now(),
      updated_by: this.#editor?.email ?? null,
      ...draftFacts(flow),
    };
  }

  async #read(slug: string | undefined): Promise<StoredFlow[]> {
    const rows = await this.selectOwn('flows')
      .leftJoin('flow_versions as live', (join) => join.on(isLiveVersion))
      .select(['id', 'slug', 'draft', 'draft_id', 'revision', 'live_version', 'latest_version'])
      .select(['updated_at', 'updated_by', 'live.definition_id', 'live.created_at', 'live.created_by'])
      .where('slug', slug === undefined ? 'is not' : '=', slug ?? null)
      .orderBy('updated_at', 'desc')
      .execute();
    return mapYielding(rows, (row) => ({
      id: row.id,
      slug: row.slug as string,
      draft: parseJson<FlowFile>(row.draft),
      revision: row.revision,
      live: row.definition_id
        ? {
            version: row.live_version as number,
            definitionId: row.definition_id,
            publishedAt: row.created_at as number,
            publishedBy: row.created_by as string,
          }
        : undefined,
      latestVersion: row.latest_version,
      changed: row.definition_id !== row.draft_id,
      updatedAt: row.updated_at,
      updatedBy: row.updated_by,
    }));
  }
}
