import { type Cluster, inEveryProcess } from '@bridle/engine';
import { LRUCache } from 'lru-cache';

interface CacheOptions {
  max: number;
  /** It holds frozen definitions, which only an erasure changes. */
  frozen?: boolean;
}

/** Without a workspace, it is everybody's. */
interface Change {
  workspace?: string;
  frozen?: boolean;
}

/** Looks a value up, and names each workspace whose change would outdate it. */
type Load<Value> = (dependOn: (workspace: string) => void) => Promise<Value>;

/** Remembers what was looked up, and lets callers share a look-up that is under way. Failures and misses are not kept. */
export class Cache<Value> {
  /** An entry that is still loading, or that named no workspace, goes with any change. */
  readonly #entries: LRUCache<string, { value: Promise<Value>; workspaces?: string[] }>;
  readonly #isFrozen: boolean;

  constructor({ max, frozen = false }: CacheOptions) {
    this.#entries = new LRUCache({ max });
    this.#isFrozen = frozen;
  }

  get(key: string, load: Load<Value>): Promise<Value> {
    const known = this.#entries.get(key);
    if (known) return known.value;
    const named: string[] = [];
    const entry: { value: Promise<Value>; workspaces?: string[] } = { value: load((each) => named.push(each)) };
    this.#entries.set(key, entry);
    entry.value.then(
      (value) => {
        if (value === undefined) this.delete(key);
        else if (named.length > 0) entry.workspaces = named;
      },
      () => this.delete(key),
    );
    return entry.value;
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }

  /** Drops what a change outdates. `Caches` calls it in every process. */
  drop({ workspace, frozen }: Change): void {
    if (this.#isFrozen && !frozen) return;
    for (const [key, { workspaces }] of [...this.#entries])
      if (workspace === undefined || (workspaces?.includes(workspace) ?? true)) this.delete(key);
  }
}

/** What every process remembers of the database: keys, live versions, providers and budgets. */
export class Caches {
  readonly #members: Pick<Cache<unknown>, 'drop'>[] = [];
  readonly #listeners: ((workspace: string | undefined) => Promise<void>)[] = [];
  readonly #dropEverywhere: (change: Change) => Promise<void>;

  constructor(cluster: Cluster) {
    const drop = async (change: Change): Promise<void> => {
      for (const cache of this.#members) cache.drop(change);
      await Promise.all(this.#listeners.map((listener) => listener(change.workspace)));
    };
    this.#dropEverywhere = inEveryProcess(cluster, 'caches', drop);
    cluster.onGap(() => void drop({ frozen: true }));
  }

  create<Value>(options: CacheOptions): Cache<Value> {
    const cache = new Cache<Value>(options);
    this.#members.push(cache);
    return cache;
  }

  /** Has `listener` called after each change, which is not answered before it ends. It must not reject. */
  afterClear(listener: (workspace: string | undefined) => Promise<void>): void {
    this.#listeners.push(listener);
  }

  /** To be called after a change to a workspace's data. Resolves once every process that answers has dropped it. */
  clear(workspace: string, { frozen }: Pick<Change, 'frozen'> = {}): Promise<void> {
    return this.#dropEverywhere({ workspace, frozen });
  }
}
