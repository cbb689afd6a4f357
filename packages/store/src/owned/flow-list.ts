import { type FlowListItem, type FlowTag, MOST_TAGS, type Parsed } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type SelectQueryBuilder, sql } from 'kysely';
import { contains, iso, isoOrNull, type Page } from '../page.ts';
import type { Tables } from '../tables.ts';
import { folded } from './flow-facts.ts';
import { isLiveVersion } from './flows.ts';
import { notFound, Owned } from './owned.ts';

type FlowFilter = Parsed<'GET /api/flows', 'query'>;

export type ListedFlow = Omit<FlowListItem, 'url' | 'lastRun'>;

/** Each tag stands between commas, which no tag holds, so that a query can look for a whole one. */
const tagsColumn = (tags: string[]): string => (tags.length > 0 ? `,${tags.join()},` : '');
const tagsIn = (column: string): string[] => column.split(',').filter(Boolean);

const searched = sql<string>`search_text || ' ' || slug || ' ' || tags_search_text`;

function placeOf(cursor: string): { updatedAt: number; id: string } {
  const [, time, id] = /^(\d{1,15})-(\w+)$/.exec(cursor) ?? [];
  if (id) return { updatedAt: Number(time), id };
  throw new BridleError('invalid_request', 'cursor: Pass the `next` of the page before, as it is.');
}

/** A workspace's flows as they are listed, and their tags. It reads no flow file. */
export class FlowList extends Owned {
  /** The last changed first. Without a limit, all that match. */
  async page(filter: FlowFilter): Promise<Page<ListedFlow> & { total: number }> {
    const { cursor, limit } = filter;
    let query = this.#matching(filter)
      .leftJoin('flow_versions as live', (join) => join.on(isLiveVersion))
      .select(['id', 'slug', 'name', 'description', 'tags', 'node_count', 'is_scripted', 'updated_at', 'updated_by'])
      .select(['draft_id', 'live_version', 'latest_version'])
      .select(['live.definition_id', 'live.trigger_kinds', 'live.created_at', 'live.created_by'])
      .orderBy('updated_at', 'desc')
      .orderBy('id', 'desc');
    if (cursor) {
      const { updatedAt, id } = placeOf(cursor);
      query = query.where((is) => is(is.refTuple('updated_at', 'id'), '<', is.tuple(updatedAt, id)));
    }
    const rows = await (limit ? query.limit(limit + 1) : query).execute();
    const last = limit && rows.length > limit ? rows[limit - 1] : undefined;
    const items = rows.slice(0, limit).map((row) => ({
      id: row.id,
      slug: row.slug as string,
      name: row.name,
      description: row.description,
      liveVersion: row.live_version,
      latestVersion: row.latest_version,
      changed: row.definition_id !== row.draft_id,
      updatedAt: iso(row.updated_at),
      updatedBy: row.updated_by,
      publishedAt: isoOrNull(row.created_at),
      publishedBy: row.created_by,
      tags: tagsIn(row.tags),
      nodes: row.node_count,
      scripted: row.is_scripted === 1,
      triggers: JSON.parse(row.trigger_kinds ?? '[]'),
    }));
    const total = cursor || last ? await this.#count(filter) : items.length;
    return { items, next: last ? `${last.updated_at}-${last.id}` : null, total };
  }

  /** The tags in use, by name. */
  async tags(): Promise<FlowTag[]> {
    const rows = await this.#matching({}).select('tags').where('tags', '<>', '').execute();
    const uses = Map.groupBy(
      rows.flatMap(({ tags }) => tagsIn(tags)),
      (name) => name,
    );
    return [...uses]
      .map(([name, { length }]) => ({ name, flows: length }))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Gives the flow's tags before and after. It needs a transaction. */
  async changeTags(
    slug: string,
    { add, remove, flowId }: Parsed<'PATCH /api/flows/:slug/tags', 'body'>,
  ): Promise<{ before: string[]; after: string[] }> {
    const flow = this.updateOwn('flows')
      .where('slug', '=', slug)
      .$if(flowId !== undefined, (query) => query.where('id', '=', flowId as string));
    // Two people who tag at once wait here in turn.
    const locked = await flow
      .set(({ ref }) => ({ tags: ref('tags') }))
      .returning('tags')
      .executeTakeFirst();
    const before = tagsIn((locked ?? notFound('flow', slug)).tags);
    const after = [...new Set([...before.filter((tag) => !remove.includes(tag)), ...add])].sort();
    if (after.length > MOST_TAGS)
      throw new BridleError(
        'invalid_request',
        `A flow has at most ${MOST_TAGS} tags, and this would make ${after.length}.`,
      );
    await flow.set({ tags: tagsColumn(after), tags_search_text: folded(after.join(' ')) }).execute();
    return { before, after };
  }

  async #count(filter: FlowFilter): Promise<number> {
    const counted = this.#matching(filter).select(({ fn }) => fn.countAll<number>().as('count'));
    return (await counted.executeTakeFirstOrThrow()).count;
  }

  #matching({ q = '', tag = [], slug, live }: Partial<FlowFilter>): SelectQueryBuilder<Tables, 'flows', object> {
    let query = this.selectOwn('flows').where('slug', slug === undefined ? 'is not' : '=', slug ?? null);
    if (live !== undefined) query = query.where('live_version', live ? 'is not' : 'is', null);
    for (const name of tag) query = query.where(contains('tags', tagsColumn([name])));
    for (const word of new Set(folded(q).match(/\S+/g))) query = query.where(contains(searched, word));
    return query;
  }
}
