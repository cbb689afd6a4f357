import { type Json, parseJson, type VariableValues } from '@bridle/flow';
import { iso } from '../page.ts';
import { notFound, Owned } from './owned.ts';

export interface StoredVariable {
  name: string;
  value: Json;
  updatedBy: string;
  updatedAt: string;
}

/** A workspace's variables. A change reaches live flows, so it is made through `changeLive`. */
export class Variables extends Owned {
  async list(): Promise<StoredVariable[]> {
    const rows = await this.selectOwn('variables').selectAll().orderBy('name').execute();
    return rows.map(({ name, value, updated_by, updated_at }) => ({
      name,
      value: parseJson(value),
      updatedBy: updated_by,
      updatedAt: iso(updated_at),
    }));
  }

  async names(): Promise<string[]> {
    return (await this.selectOwn('variables').select('name').execute()).map(({ name }) => name);
  }

  /** Those of these that are set. For no names, it makes no query. */
  async values(names: readonly string[]): Promise<VariableValues> {
    if (names.length === 0) return {};
    // A flow may name more than a query can, and a workspace has few.
    const stored = new Set(await this.names());
    const wanted = names.filter((name) => stored.has(name));
    if (wanted.length === 0) return {};
    const query = this.selectOwn('variables').select(['name', 'value']).where('name', 'in', wanted);
    return Object.fromEntries(
      (await query.orderBy('name').execute()).map(({ name, value }) => [name, parseJson(value)]),
    );
  }

  put(name: string, value: Json, by: string): Promise<void> {
    return this.upsertOwn(
      'variables',
      { name },
      { value: JSON.stringify(value), updated_by: by, updated_at: Date.now() },
    );
  }

  async remove(name: string): Promise<void> {
    const { numDeletedRows } = await this.deleteOwn('variables').where('name', '=', name).executeTakeFirst();
    if (!numDeletedRows) notFound('variable', name);
  }
}
