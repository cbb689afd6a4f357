import type { ToolRevision } from '@bridle/api';
import { BridleError, parseJson, type ReviewedTool } from '@bridle/flow';
import { iso } from '../page.ts';
import type { Tables } from '../tables.ts';
import { inTransaction } from '../transaction.ts';
import { Owned } from './owned.ts';
import { type FlowPlace, ToolReferences } from './tool-references.ts';
import { Tools } from './tools.ts';

const RENAMED_FROM = 'Renamed from ';

export interface StoredDraft {
  name: string;
  tool: ReviewedTool;
  revision: number;
  reviewed: boolean;
  notes: string[];
}

function toDraft({ name, definition, revision, reviewed, notes }: Tables['tool_drafts']): StoredDraft {
  return {
    name,
    tool: parseJson<ReviewedTool>(definition),
    revision,
    reviewed: reviewed === 1,
    notes: JSON.parse(notes),
  };
}

export function draftChanged(name: string, revision: number): BridleError {
  return new BridleError('draft_changed', `The draft of "${name}" was changed elsewhere. Load it again.`, {
    data: { revision },
  });
}

/** The drafts of a workspace's API and MCP tools, and who changed what in them. */
export class ToolDrafts extends Owned {
  async list(): Promise<StoredDraft[]> {
    return (await this.selectOwn('tool_drafts').selectAll().orderBy('name').execute()).map(toDraft);
  }

  async find(name: string): Promise<StoredDraft | undefined> {
    const row = await this.selectOwn('tool_drafts').selectAll().where('name', '=', name).executeTakeFirst();
    return row && toDraft(row);
  }

  /** Stores the revision after `draft.revision`, and refuses if that is no longer the stored one. */
  save(draft: StoredDraft, by: string, changes: string[]): Promise<StoredDraft> {
    return inTransaction(this.database, (transaction) =>
      new ToolDrafts(transaction, this.owner).#save(draft, by, changes),
    );
  }

  /** Makes `definition` the next version, unless the draft that was checked has changed since. `kept` stay on the last. */
  publish(draft: StoredDraft, definition: ReviewedTool, by: string, kept: readonly FlowPlace[] = []): Promise<number> {
    return inTransaction(this.database, async (transaction) => {
      const tools = new Tools(transaction, this.owner);
      const last = kept.length > 0 && (await tools.find({ name: draft.name, version: 'latest' }));
      if (last) await new ToolReferences(transaction, this.owner).pin(draft.name, last.version, kept, by);
      const version = await tools.add(draft.name, definition, by);
      await new ToolDrafts(transaction, this.owner).#save(draft, by, [`Published v${version}`]);
      return version;
    });
  }

  /** Renames a tool, and notes that in its draft if it has one. */
  rename(name: string, to: string, by: string): Promise<void> {
    return inTransaction(this.database, async (transaction) => {
      await new Tools(transaction, this.owner).rename(name, to, by);
      const drafts = new ToolDrafts(transaction, this.owner);
      const draft = await drafts.find(to);
      if (draft) await drafts.#save(draft, by, [RENAMED_FROM + name]);
    });
  }

  /** The names that a tool had before, under which earlier runs called it. */
  async formerNames(name: string): Promise<string[]> {
    const changes = (await this.revisions(name)).map(({ changes: [first = ''] }) => first);
    return changes.filter((change) => change.startsWith(RENAMED_FROM)).map((line) => line.slice(RENAMED_FROM.length));
  }

  /** The newest first. */
  async revisions(name: string): Promise<ToolRevision[]> {
    const revisions = this.selectOwn('tool_revisions').selectAll();
    const rows = await revisions.where('name', '=', name).orderBy('revision', 'desc').execute();
    return rows.map((row) => ({
      revision: row.revision,
      by: row.created_by,
      at: iso(row.created_at),
      changes: JSON.parse(row.changes),
    }));
  }

  async #save(draft: StoredDraft, by: string, changes: string[]): Promise<StoredDraft> {
    const { owner } = this;
    const { name } = draft;
    const stored = (await this.find(name))?.revision ?? 0;
    if (stored !== draft.revision) throw draftChanged(name, stored);
    const revision = stored + 1;
    const columns = {
      revision,
      reviewed: Number(draft.reviewed),
      notes: JSON.stringify(draft.notes),
      definition: JSON.stringify(draft.tool),
    };
    await this.upsertOwn('tool_drafts', { name }, columns);
    await this.database
      .insertInto('tool_revisions')
      .values({ owner, name, revision, created_by: by, created_at: Date.now(), changes: JSON.stringify(changes) })
      .execute();
    return { ...draft, revision };
  }
}
