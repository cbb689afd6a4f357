import type { Json } from '../json/json.ts';
import { equals, isNothing, roughKey } from '../values/equality.ts';
import type { FieldReader } from './fields.ts';

/** Reads an item's key: one field's value, or a list of several. */
export function keyReader(readers: readonly FieldReader[]): (item: Json) => Json {
  const [only] = readers;
  if (only && readers.length === 1) return (item) => only(item) ?? null;
  return (item) => readers.map((read) => read(item) ?? null);
}

/** Whether a key of so many fields says nothing of which item it is. */
export function isEmptyKey(key: Json, fields: number): boolean {
  return fields === 1 ? isNothing(key) : (key as Json[]).every(isNothing);
}

export interface Group {
  key: Json;
  /** The places of its items in their list. */
  places: number[];
}

/** The items of a list by their keys, under the one equality. Groups are in the order of their first items. */
export class KeyIndex {
  readonly groups: Group[] = [];
  readonly #alike = new Map<unknown, Group[]>();

  /** Whether its key is new. */
  add(key: Json, place: number): boolean {
    const rough = roughKey(key);
    const alike = this.#alike.get(rough);
    const known = alike?.find((group) => isSame(group.key, key));
    if (known) {
      known.places.push(place);
      return false;
    }
    const group = { key, places: [place] };
    this.groups.push(group);
    if (alike) alike.push(group);
    else this.#alike.set(rough, [group]);
    return true;
  }

  /** The places of the items with this key, in order. The number 7 finds both "7" and "007". */
  find(key: Json): readonly number[] {
    const found = this.#alike.get(roughKey(key))?.filter((group) => isSame(group.key, key)) ?? [];
    return found.length > 1 ? found.flatMap(({ places }) => places).sort((a, b) => a - b) : (found[0]?.places ?? []);
  }
}

/** `roughKey` has refused a masked value by now. */
function isSame(left: Json, right: Json): boolean {
  return left === right || equals(left, right);
}
