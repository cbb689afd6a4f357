const FEWEST_DELETIONS = 128;

/**
 * A long-lived map whose entries come and go by the thousand. V8 links each table that a `Map` has outgrown to the next,
 * stale entries and all, so once one table is old, every later entry outlives the young generation. Copying the map now
 * and then cuts that chain.
 */
export class BusyMap<Value> {
  #map = new Map<string, Value>();
  #deletions = 0;

  get entries(): ReadonlyMap<string, Value> {
    return this.#map;
  }

  get(key: string): Value | undefined {
    return this.#map.get(key);
  }

  set(key: string, value: Value): void {
    this.#map.set(key, value);
  }

  delete(key: string): void {
    this.#map.delete(key);
    if (++this.#deletions < FEWEST_DELETIONS + this.#map.size) return;
    this.#map = new Map(this.#map);
    this.#deletions = 0;
  }
}
