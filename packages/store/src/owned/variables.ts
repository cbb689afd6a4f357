import type { Variable } from '@bridle/api';
import { type FlowFile, type Json, mapYielding, parseJson, VARIABLES, type VariableValues } from '@bridle/flow';
import { contains, iso } from '../page.ts';
import type { Tables } from '../tables.ts';
import { notFound, Owned } from './owned.ts';
import { Versions } from './versions.ts';

function toVariable({ name, value, updated_by, updated_at }: Omit<Tables['variables'], 'owner'>): Variable {
  return { name, value: parseJson(value), updatedBy: updated_by, updatedAt: iso(updated_at) };
}

/** A workspace's variables. A change reaches live flows, so it is made through `changeLive`. */
export class Variables extends Owned {
  async list(): Promise<Variable[]> {
    return (await this.selectOwn('variables').selectAll().orderBy('name').execute()).map(toVariable);
  }

  async find(name: string): Promise<Variable | undefined> {
    const row = await this.selectOwn('variables').selectAll().where('name', '=', name).executeTakeFirst();
    return row && toVariable(row);
  }

  async names(): Promise<string[]> {
    return (await this.selectOwn('variables').select('name').execute()).map(({ name }) => name);
  }

  /** Those of these that are set. For no names, it makes no query. */
  async values(names: readonly string[]): Promise<VariableValues> {
    // A flow may name more than a query can, and a workspace has few.
    const wanted = new Set(names).intersection(new Set(names.length > 0 ? await this.names() : []));
    if (wanted.size === 0) return {};
    const query = this.selectOwn('variables').select(['name', 'value']).orderBy('name');
    const rows = await query.where('name', 'in', [...wanted]).execute();
    return Object.fromEntries(rows.map(({ name, value }) => [name, parseJson(value)]));
  }

  async put(name: string, value: Json, by: string): Promise<Variable> {
    const columns = { value: JSON.stringify(value), updated_by: by, updated_at: Date.now() };
    await this.upsertOwn('variables', { name }, columns);
    return toVariable({ name, ...columns });
  }

  async remove(name: string): Promise<void> {
    const { numDeletedRows } = await this.deleteOwn('variables').where('name', '=', name).executeTakeFirst();
    if (!numDeletedRows) notFound('variable', name);
  }

  /** The drafts and live versions that may read a variable. None that does is left out. */
  async flowsThatMayRead(): Promise<{ slug: string; file: FlowFile; live: boolean }[]> {
    const flows = this.selectOwn('flows').select(['slug', 'draft']).where('slug', 'is not', null);
    const drafts = await mapYielding(await flows.where(contains('draft', VARIABLES)).execute(), ({ slug, draft }) => ({
      slug: slug as string,
      file: parseJson<FlowFile>(draft),
      live: false,
    }));
    const versions = await new Versions(this.database, this.owner).liveHolding(VARIABLES);
    return [...drafts, ...versions.map(({ slug, file }) => ({ slug, file, live: true }))];
  }
}
