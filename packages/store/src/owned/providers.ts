import type { ProviderKind } from '@bridle/flow';
import type { ProviderSummary } from '@bridle/flow/api';
import { iso } from '../page.ts';
import { Sealed } from './sealed.ts';

export interface ProviderConnection {
  kind: ProviderKind;
  baseUrl?: string;
  apiKey?: string;
}

export class Providers extends Sealed {
  protected readonly table = 'providers';

  async list(): Promise<ProviderSummary[]> {
    const query = this.database.selectFrom('providers').selectAll().where('owner', '=', this.owner);
    return (await query.orderBy('name').execute()).map((row) => ({
      name: row.name,
      kind: row.kind,
      baseUrl: row.base_url,
      hasKey: row.sealed_key !== null,
      updatedAt: iso(row.updated_at),
    }));
  }

  async put(name: string, connection: ProviderConnection): Promise<ProviderSummary> {
    const { kind, baseUrl = null, apiKey } = connection;
    const sealed_key = apiKey ? this.sealer.seal(apiKey, this.place(name, baseUrl)) : null;
    const columns = { kind, base_url: baseUrl, sealed_key, updated_at: Date.now() };
    await this.database
      .insertInto('providers')
      .values({ owner: this.owner, name, ...columns })
      .onConflict((conflict) => conflict.columns(['owner', 'name']).doUpdateSet(columns))
      .execute();
    return { name, kind, baseUrl, hasKey: sealed_key !== null, updatedAt: iso(columns.updated_at) };
  }

  /** With its key in the clear, to connect with. */
  async open(name: string): Promise<ProviderConnection | undefined> {
    const query = this.database.selectFrom('providers').selectAll().where('owner', '=', this.owner);
    const row = await query.where('name', '=', name).executeTakeFirst();
    if (!row) return undefined;
    const apiKey = row.sealed_key ? this.sealer.open(row.sealed_key, this.place(name, row.base_url)) : undefined;
    return { kind: row.kind, baseUrl: row.base_url ?? undefined, apiKey };
  }
}
