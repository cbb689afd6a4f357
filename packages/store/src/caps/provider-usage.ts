import type { ProviderUsage, TokenCap } from '@bridle/api';
import { periodStart } from '@bridle/flow';
import { type RawBuilder, sql } from 'kysely';
import type { Database } from '../tables.ts';

export function parseTokenCaps({ token_caps }: { token_caps: string }): Map<string, TokenCap> {
  return new Map(JSON.parse(token_caps));
}

function tokensSince(time: number): RawBuilder<unknown> {
  return sql`sum(case when hour >= ${sql.lit(time)} then tokens else 0 end)`;
}

/** For each of these workspaces, by name, the shared providers that it can use, has used lately or has a cap on. */
export async function providerUsageOf(database: Database, owners: string[]): Promise<Map<string, ProviderUsage[]>> {
  if (owners.length === 0) return new Map();
  const now = Date.now();
  const used = await database
    .selectFrom('provider_usage')
    .select(['owner', 'provider', sql`sum(tokens)`.as('both')])
    .select([tokensSince(periodStart('day', now)).as('day'), tokensSince(periodStart('month', now)).as('month')])
    .where('owner', 'in', owners)
    .where('hour', '>=', periodStart('month', now, -1))
    .groupBy(['owner', 'provider'])
    .execute();
  const caps = await database.selectFrom('owners').select(['id', 'token_caps']).where('id', 'in', owners).execute();
  const shared = await database.selectFrom('providers').select(['owner', 'name']).where('shared', '=', 1).execute();

  const usage = new Map(owners.map((owner) => [owner, new Map<string, ProviderUsage>()]));
  const entryOf = (owner: string, provider: string): ProviderUsage =>
    (usage.get(owner) as Map<string, ProviderUsage>).getOrInsert(provider, {
      provider,
      cap: null,
      tokens: { day: 0, month: 0, lastMonth: 0 },
    });
  for (const owner of owners)
    for (const provider of shared) if (provider.owner !== owner) entryOf(owner, provider.name);
  for (const row of caps) for (const [provider, cap] of parseTokenCaps(row)) entryOf(row.id, provider).cap = cap;
  for (const { owner, provider, day, month, both } of used)
    entryOf(owner, provider).tokens = {
      day: Number(day),
      month: Number(month),
      lastMonth: Number(both) - Number(month),
    };
  const byName = (a: ProviderUsage, b: ProviderUsage): number => a.provider.localeCompare(b.provider);
  return new Map(usage.entries().map(([owner, entries]) => [owner, [...entries.values()].sort(byName)]));
}
