import { type Budgets, type LiveBudget, subjectKey } from '@bridle/engine';
import type { Budget } from '@bridle/flow';
import type { Store } from '@bridle/store';
import type { Caches } from './caches.ts';

/** The budgets in the database, without a query for each call. */
export function cachedBudgets(store: Store, caches: Caches): Budgets {
  const stored = caches.create<Map<string, Budget>>({ max: 10_000 });
  const live = caches.create<LiveBudget | false>({ max: 10_000 });
  return {
    stored: (owner) =>
      stored.get(owner, async (dependOn) => {
        dependOn(owner);
        const all = await store.of(owner).budgets.list();
        const budgets = new Map(all.map(({ scope, subject, budget }) => [subjectKey(scope, subject), budget]));
        for (const [provider, { day, month }] of await store.of(owner).tokenCaps.list())
          budgets.set(subjectKey('provider', provider), { day: { tokens: day }, month: { tokens: month } });
        return budgets;
      }),
    live: async (owner, flow) =>
      (await live.get('id' in flow ? flow.id : `${owner}/${flow.slug}`, async (dependOn) => {
        dependOn(owner);
        return (await store.of(owner).budgets.live(flow)) ?? false;
      })) || undefined,
    draft: (owner, flowId) => store.of(owner).budgets.draft(flowId),
  };
}
