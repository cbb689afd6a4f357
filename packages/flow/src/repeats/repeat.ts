import type { Path } from '../json/paths.ts';

/**
 * Says that a record holds null at the path `at`, in place of the large value at the path `of`, which was given before.
 * It stands beside the record's own fields, where no user's data can.
 */
export interface Repeat {
  at: Path;
  /** Among events it begins with an event's id; in a run, with `input` or `steps`. */
  of: Path;
}

/** An event or a step as it is stored and sent. */
export type WithRepeats<Whole> = Whole & { repeats?: Repeat[] };

export type Holder = Record<string | number, unknown>;

export function holds(value: unknown, key: string | number): value is Holder {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key);
}

/** Changes a record at a path. What lies on the way is copied first, unless it is among the `copies` already. */
export function replaceAt(record: Holder, path: Path, value: unknown, copies: Set<unknown>): void {
  let holder: unknown = record;
  for (const [index, key] of path.entries()) {
    if (!holds(holder, key)) return;
    const inner = holder[key];
    if (index === path.length - 1) holder[key] = value;
    else if (typeof inner === 'object' && inner !== null && !copies.has(inner)) {
      holder[key] = Array.isArray(inner) ? [...inner] : { ...inner };
      copies.add(holder[key]);
    }
    holder = holder[key];
  }
}
