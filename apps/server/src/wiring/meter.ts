import {
  type Cluster,
  LocalMeter,
  type Meter,
  rememberPastHours,
  SharedMeter,
  type SpentBetween,
  TokenMeter,
} from '@bridle/engine';
import { LocalCredits, type Store } from '@bridle/store';
import type { Caches } from '../platform/caches.ts';

/** The meters of credits and of tokens. */
export function createMeters(store: Store, cluster: Cluster, caches: Caches): { meter: Meter; tokenMeter: TokenMeter } {
  const spent: SpentBetween = (owner, scope, ...counted) =>
    scope === 'provider' ? store.of(owner).tokenCaps.spent(...counted) : store.of(owner).usage.spent(scope, ...counted);
  const remembered = rememberPastHours(spent);
  const openCredits = (): LocalCredits => new LocalCredits(store.database);
  const capped = caches.create<boolean>({ max: 10_000 });
  const isCapped = (owner: string): Promise<boolean> =>
    capped.get(owner, (dependOn) => {
      dependOn(owner);
      return openCredits().isCapped(owner);
    });
  return {
    meter: cluster.isShared
      ? new SharedMeter(cluster, { isCapped }, openCredits, remembered)
      : new LocalMeter(store.credits, spent),
    tokenMeter: new TokenMeter(remembered, (owner) => store.of(owner).budgets.reservations(), cluster),
  };
}
