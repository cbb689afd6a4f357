import type { ProviderSummary } from '@bridle/api';
import { BridleError, impliedProtocol, type ProviderKind, type ProviderProtocol } from '@bridle/flow';
import { iso } from '../page.ts';
import { notFound } from './owned.ts';
import { Sealed } from './sealed.ts';

export interface ProviderConnection {
  kind: ProviderKind;
  baseUrl?: string;
  /** The one that the address implies, when left out. */
  protocol?: ProviderProtocol;
  apiKey?: string;
  /** An admin chose the address, so it may be a private one. */
  mayBePrivate: boolean;
}

export class Providers extends Sealed {
  protected readonly table = 'providers';

  /** The workspace's own, and then the shared ones of other names. */
  async list(): Promise<ProviderSummary[]> {
    const rows = await this.database
      .selectFrom('providers')
      .innerJoin('owners', 'owners.id', 'providers.owner')
      .selectAll('providers')
      .select('owners.name as workspace')
      .where((row) => row('owner', '=', this.owner).or('shared', '=', 1))
      .orderBy('providers.name')
      .execute();
    const own = rows.filter(({ owner }) => owner === this.owner);
    const names = new Set(own.map(({ name }) => name));
    return [...own, ...rows.filter(({ name }) => !names.has(name))].map((row) => ({
      name: row.name,
      kind: row.kind,
      protocol: row.protocol,
      baseUrl: row.owner === this.owner ? row.base_url : null,
      hasKey: row.sealed_key !== null,
      shared: row.shared === 1,
      sharedBy: row.owner === this.owner ? null : row.workspace,
      updatedAt: iso(row.updated_at),
    }));
  }

  /** The workspace that shares a provider of this name, if one does. */
  async sharer(name: string): Promise<string | undefined> {
    const shared = this.database.selectFrom('providers').select('owner').where('shared', '=', 1);
    return (await shared.where('name', '=', name).executeTakeFirst())?.owner;
  }

  async share(name: string, shared: boolean): Promise<void> {
    if (shared && ((await this.sharer(name)) ?? this.owner) !== this.owner) {
      throw new BridleError('already_shared', `Another workspace already shares a provider named "${name}".`);
    }
    const rows = this.updateOwn('providers').where('name', '=', name);
    if (!(await rows.set({ shared: Number(shared) }).executeTakeFirst()).numUpdatedRows) notFound('provider', name);
  }

  async put(name: string, connection: ProviderConnection): Promise<ProviderSummary> {
    const { kind, baseUrl = null, apiKey } = connection;
    const protocol = connection.protocol ?? impliedProtocol(baseUrl, kind) ?? null;
    const sealed_key = apiKey ? this.sealer.seal(apiKey, this.place(name, baseUrl)) : null;
    const may_be_private = Number(connection.mayBePrivate);
    const columns = { kind, protocol, base_url: baseUrl, sealed_key, may_be_private, updated_at: Date.now() };
    await this.upsertOwn('providers', { name }, columns);
    return (await this.list()).find((provider) => provider.name === name) ?? notFound('provider', name);
  }

  /** One of the workspace's own, with its key in the clear, to connect with. */
  async open(name: string): Promise<ProviderConnection | undefined> {
    const query = this.selectOwn('providers').selectAll();
    const row = await query.where('name', '=', name).executeTakeFirst();
    if (!row) return undefined;
    const apiKey = row.sealed_key ? this.sealer.open(row.sealed_key, this.place(name, row.base_url)) : undefined;
    const mayBePrivate = row.may_be_private === 1;
    return {
      kind: row.kind,
      protocol: row.protocol ?? undefined,
      baseUrl: row.base_url ?? undefined,
      apiKey,
      mayBePrivate,
    };
  }
}
