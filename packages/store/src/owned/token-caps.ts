import type { ProviderUsage, TokenCap } from '@bridle/api';
import type { Spend } from '@bridle/flow';
import { parseTokenCaps, providerUsageOf } from '../caps/provider-usage.ts';
import { Owned } from './owned.ts';

/** A workspace's caps on shared providers, and its tokens there. The journal writes those. */
export class TokenCaps extends Owned {
  /** By the provider's name. */
  async list(): Promise<Map<string, TokenCap>> {
    const row = this.database.selectFrom('owners').select('token_caps').where('id', '=', this.owner);
    return parseTokenCaps(await row.executeTakeFirstOrThrow());
  }

  async usage(): Promise<ProviderUsage[]> {
    return (await providerUsageOf(this.database, [this.owner])).get(this.owner) ?? [];
  }

  async spent(provider: string, from: number, to = Number.MAX_SAFE_INTEGER): Promise<Spend> {
    const { tokens } = await this.selectOwn('provider_usage')
      .select(({ fn }) => fn.sum('tokens').as('tokens'))
      .where('provider', '=', provider)
      .where('hour', '>=', from)
      .where('hour', '<', to)
      .executeTakeFirstOrThrow();
    return { credits: 0, tokens: Number(tokens) };
  }

  /** Null lifts it. Needs a transaction. */
  async set(provider: string, cap: TokenCap | null): Promise<void> {
    const caps = await this.list();
    if (cap) caps.set(provider, cap);
    else caps.delete(provider);
    const row = this.database.updateTable('owners').where('id', '=', this.owner);
    await row.set({ token_caps: JSON.stringify([...caps]) }).execute();
  }

  /** Gives a new workspace no tokens on each provider on which another that this person made has a cap. */
  async inheritFrom(makerId: string): Promise<void> {
    const made = await this.database
      .selectFrom('owners')
      .select('token_caps')
      .where('created_by', '=', makerId)
      .execute();
    for (const provider of new Set(made.flatMap((row) => [...parseTokenCaps(row).keys()])))
      await this.set(provider, { month: 0 });
  }
}
