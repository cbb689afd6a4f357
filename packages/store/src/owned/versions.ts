import type { FlowVersion } from '@bridle/api';
import { type FlowFile, fileIdsIn, mapYielding, parseJson, withoutPins } from '@bridle/flow';
import { applyChanges, holding } from '../files/holds.ts';
import { contains, iso } from '../page.ts';
import { inTransaction } from '../transaction.ts';
import { Definitions } from './definitions.ts';
import { triggerKindsColumn } from './flow-facts.ts';
import { isLiveVersion, type StoredFlow } from './flows.ts';
import { notFound, Owned } from './owned.ts';

/** A flow with the file of its live version. */
export interface LiveFlow {
  id: string;
  slug: string;
  file: FlowFile;
}

/** The published versions of a workspace's flows. None is ever removed, or changed in what it does. */
export class Versions extends Owned {
  /** Freezes the draft as it was read, and makes it live. */
  publish(flow: StoredFlow, by: string, note: string | undefined): Promise<number> {
    return inTransaction(this.database, async (transaction) => {
      const file = withoutPins(flow.draft);
      const definition_id = await new Definitions(transaction, this.owner).freeze(file);
      const holder = { owner: this.owner, id: `${flow.id}/versions`, flowId: flow.id };
      await applyChanges(transaction, () => holding(transaction, holder, fileIdsIn(JSON.stringify(file))));
      const published = await transaction
        .updateTable('flows')
        .set((column) => {
          const next = column(column.fn.coalesce('latest_version', column.lit(0)), '+', 1);
          return { latest_version: next, live_version: next };
        })
        .where('owner', '=', this.owner)
        .where('id', '=', flow.id)
        .where('slug', 'is not', null)
        .returning('live_version')
        .executeTakeFirst();
      const version = published?.live_version ?? notFound('flow', flow.slug);
      await transaction
        .insertInto('flow_versions')
        .values({
          flow_id: flow.id,
          version,
          definition_id,
          trigger_kinds: triggerKindsColumn(flow.draft),
          note: note || null,
          created_by: by,
          created_at: Date.now(),
        })
        .execute();
      return version;
    });
  }

  async makeLive(flow: StoredFlow, version: number): Promise<void> {
    await this.get(flow, version);
    const flows = this.updateOwn('flows').where('slug', 'is not', null);
    const changed = await flows.set({ live_version: version }).where('id', '=', flow.id).executeTakeFirst();
    if (!changed.numUpdatedRows) notFound('flow', flow.slug);
  }

  /** The live versions that may use a tool or call a flow of this name. None that does is left out. */
  liveNaming(setting: 'tool' | 'flow', name: string): Promise<LiveFlow[]> {
    return this.liveHolding(`"${setting}":${JSON.stringify(name)}`);
  }

  /** The live versions whose JSON holds all these texts. */
  async liveHolding(...texts: string[]): Promise<LiveFlow[]> {
    const rows = await this.selectOwn('flows')
      .innerJoin('flow_versions as live', (join) => join.on(isLiveVersion))
      .innerJoin('definitions', 'definitions.id', 'definition_id')
      .select(['flows.id', 'slug', 'body'])
      .where('slug', 'is not', null)
      .where(({ and }) => and(texts.map((text) => contains('body', text))))
      .execute();
    return mapYielding(rows, ({ id, slug, body }) => ({ id, slug: slug as string, file: parseJson<FlowFile>(body) }));
  }

  /** The newest first. */
  async list(flow: StoredFlow): Promise<(FlowVersion & { definitionId: string })[]> {
    const rows = await this.database
      .selectFrom('flow_versions')
      .innerJoin('flows', 'flows.id', 'flow_id')
      .select(['version', 'note', 'created_by', 'created_at', 'definition_id', 'live_version'])
      .where('flow_id', '=', flow.id)
      .where('owner', '=', this.owner)
      .orderBy('version', 'desc')
      .execute();
    return rows.map(({ version, note, created_by, created_at, definition_id, live_version }) => ({
      version,
      note,
      live: version === live_version,
      by: created_by,
      createdAt: iso(created_at),
      definitionId: definition_id,
    }));
  }

  async get(flow: StoredFlow, version: number | string): Promise<FlowVersion & { definitionId: string }> {
    return (await this.list(flow)).find((found) => found.version === Number(version)) ?? notFound('version', version);
  }
}
