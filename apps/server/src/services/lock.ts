import { type Cluster, KeyedLock } from '@bridle/engine';

/** Does work while nothing else, in this process or another, does any under the same name. */
export type Lock = Cluster['exclusively'];

export function createLock(cluster: Cluster | undefined): Lock {
  const lock = new KeyedLock();
  return (name, work) => lock.run(name, () => cluster?.exclusively(name, work) ?? work());
}
