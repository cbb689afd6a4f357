/** Remembers what was looked up, and lets callers share a look-up that is under way. Failures and misses are not kept. */
export class PromiseCache<Value> {
  readonly #entries = new Map<string, Promise<Value>>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: string, load: () => Promise<Value>): Promise<Value> {
    const known = this.#entries.get(key);
    if (known) return known;
    const loading = load();
    const [oldest] = this.#entries.keys();
    if (oldest !== undefined && this.#entries.size >= this.#capacity) this.#entries.delete(oldest);
    this.#entries.set(key, loading);
    const forget = (): void => void this.#entries.delete(key);
    loading.then((value) => value ?? forget(), forget);
    return loading;
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }

  clear(): void {
    this.#entries.clear();
  }
}
