import { BridleError, type FlowFile, type JsonObject, parseJson, toolReferenceOf } from '@bridle/flow';
import { contains } from '../page.ts';
import { Definitions } from './definitions.ts';
import { Flows } from './flows.ts';
import { Owned } from './owned.ts';

/** One of a flow's files. */
export interface FlowPlace {
  slug: string;
  in: 'draft' | 'live' | 'earlier';
}

interface Use extends FlowPlace {
  file: FlowFile;
  save(file: FlowFile): Promise<unknown>;
}

const naming = (name: string, { nodes }: FlowFile): FlowFile['nodes'] =>
  nodes.filter((node) => toolReferenceOf(node)?.name === name);

/**
 * Where a workspace's flows name a tool. These changes leave what a flow does as it is, and so are made in its versions
 * too. Runs are not affected: each has frozen its own file and tools. To be used inside a transaction.
 */
export class ToolReferences extends Owned {
  async rename(name: string, to: string, by: string): Promise<void> {
    const [other] = await this.#uses(to, by);
    if (other) {
      const detail = `The flow "${other.slug}" names a missing tool "${to}", and would come to run this one.`;
      throw new BridleError('tool_changed', `${detail} Choose another name.`);
    }
    for (const use of await this.#uses(name, by)) await this.#change(use, name, (config) => ({ ...config, tool: to }));
  }

  /** Ties the nodes that follow a tool, in these files, to one version of it. */
  async pin(name: string, version: number, places: readonly FlowPlace[], by: string): Promise<void> {
    const pinned = (config: JsonObject): JsonObject =>
      typeof config.version === 'number' ? config : { ...config, version };
    for (const use of await this.#uses(name, by))
      if (places.some((place) => place.slug === use.slug && place.in === use.in)) await this.#change(use, name, pinned);
  }

  #change({ file, save }: Use, name: string, change: (config: JsonObject) => JsonObject): Promise<unknown> {
    const users = new Set(naming(name, file));
    const nodes = file.nodes.map((node) => (users.has(node) ? { ...node, config: change(node.config) } : node));
    return save({ ...file, nodes });
  }

  async #uses(name: string, by: string): Promise<Use[]> {
    const { database, owner } = this;
    const flows = new Flows(database, owner).editedBy({ email: by });
    const drafts = (await flows.list()).map(
      ({ slug, draft, revision }): Use => ({
        slug,
        in: 'draft',
        file: draft,
        save: (file) => flows.save(slug, file, { revision }),
      }),
    );
    const rows = await database
      .selectFrom('flow_versions')
      .innerJoin('flows', 'flows.id', 'flow_id')
      .innerJoin('definitions', 'definitions.id', 'definition_id')
      .select(['flow_id', 'slug', 'version', 'live_version', 'body'])
      .where('flows.owner', '=', owner)
      .where('slug', 'is not', null)
      .where(contains('body', `"tool":${JSON.stringify(name)}`))
      .execute();
    const versions = rows.map(
      ({ flow_id, slug, version, live_version, body }): Use => ({
        slug: slug as string,
        in: version === live_version ? 'live' : 'earlier',
        file: parseJson<FlowFile>(body),
        save: async (file) =>
          database
            .updateTable('flow_versions')
            .set({ definition_id: await new Definitions(database, owner).freeze(file) })
            .where((is) => is.and({ flow_id, version }))
            .execute(),
      }),
    );
    return [...drafts, ...versions].filter(({ file }) => naming(name, file).length > 0);
  }
}
