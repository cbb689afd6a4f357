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

/** The meters of credits and of tokens. */
export function createMeters(store: Store, cluster: Cluster): { meter: Meter; tokenMeter: TokenMeter } {
  const spent: SpentBetween = (owner, ...counted) => store.of(owner).usage.spent(...counted);
  const remembered = rememberPastHours(spent);
  return {
    meter: cluster.isShared
      ? new SharedMeter(cluster, () => new LocalCredits(store.database), remembered)
      : new LocalMeter(store.credits, spent),
    tokenMeter: new TokenMeter(remembered, (owner) => store.of(owner).budgets.reservations(), cluster),
  };
}
