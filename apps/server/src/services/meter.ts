import { type Budgets, type Cluster, LocalMeter, type Meter, SharedMeter, type SpentBetween } from '@bridle/engine';
import { LocalCredits, type Store } from '@bridle/store';

export function createMeter(store: Store, budgets: Budgets, cluster: Cluster | undefined): Meter {
  const spent: SpentBetween = (owner, ...counted) => store.of(owner).usage.spent(...counted);
  return cluster
    ? new SharedMeter(cluster, budgets, () => new LocalCredits(store.database), spent)
    : new LocalMeter(budgets, store.credits, spent);
}
