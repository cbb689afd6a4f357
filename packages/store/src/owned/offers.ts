import { isLiveVersion } from './flows.ts';
import { Owned } from './owned.ts';

export interface PublishedFlow {
  id: string;
  slug: string;
  /** When its live version was published. */
  publishedAt: number;
}

/** What a workspace offers to clients of MCP and of OpenAI's protocol. */
export class Offers extends Owned {
  /** Its published flows, by slug. */
  async flows(): Promise<PublishedFlow[]> {
    const rows = await this.selectOwn('flows')
      .innerJoin('flow_versions as live', (join) => join.on(isLiveVersion))
      .select(['flows.id', 'flows.slug', 'live.created_at'])
      .where('flows.slug', 'is not', null)
      .orderBy('flows.slug')
      .execute();
    return rows.map(({ id, slug, created_at }) => ({ id, slug: slug as string, publishedAt: created_at }));
  }

  /** The names of the tools that it has chosen, in order. */
  async tools(): Promise<string[]> {
    return (await this.selectOwn('offered_tools').select('name').orderBy('name').execute()).map(({ name }) => name);
  }

  async hasTool(name: string): Promise<boolean> {
    const query = this.selectOwn('offered_tools').select('name');
    return (await query.where('name', '=', name).executeTakeFirst()) !== undefined;
  }

  async setTool(name: string, isOffered: boolean): Promise<void> {
    if (isOffered) await this.insertOwn('offered_tools', { name });
    else await this.deleteOwn('offered_tools').where('name', '=', name).execute();
  }
}
