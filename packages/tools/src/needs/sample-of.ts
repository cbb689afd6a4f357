import { isJsonObject, type Json, type JsonObject, setField } from '@bridle/flow';

interface Allowance {
  items: number;
  stringLength: number;
}

/** Tried in turn, until all that is kept fits. */
const allowances: Allowance[] = [
  { items: Infinity, stringLength: 20_000 },
  { items: 500, stringLength: 20_000 },
  { items: 100, stringLength: 2000 },
  { items: 30, stringLength: 2000 },
  { items: 10, stringLength: 500 },
  { items: 3, stringLength: 200 },
  { items: 1, stringLength: 40 },
];
const MAX_NAMES = 10_000;

/** A field's name, or null for the items of a list. */
type Step = string | null;
type Names = Map<Step, Names>;
/** For each list, the indexes of the items that are the first to have some field. */
type Firsts = Map<Json[], number[]>;

function findFirsts(body: Json): Firsts {
  const firsts: Firsts = new Map();
  let nameCount = 0;
  function visit(value: Json, parent: Names, step: Step): void {
    if (nameCount >= MAX_NAMES) return;
    if (!parent.has(step)) nameCount++;
    const names = parent.getOrInsertComputed(step, () => new Map());
    if (isJsonObject(value)) for (const key of Object.keys(value)) visit(value[key] as Json, names, key);
    if (!Array.isArray(value)) return;
    for (let index = 0; index < value.length; index++) {
      const before = nameCount;
      visit(value[index] as Json, names, null);
      if (nameCount > before) firsts.get(value)?.push(index) ?? firsts.set(value, [index]);
    }
  }
  visit(body, new Map(), '');
  return firsts;
}

/** Copies what an allowance keeps, and stops where the room ends. */
function excerpt(
  body: Json,
  room: number,
  allowance: Allowance,
  firsts: Firsts,
  keys: Map<JsonObject, string[]>,
): { value: Json; fits: boolean } {
  let left = room;
  function spend(characters: number): boolean {
    left -= characters;
    return left >= 0;
  }
  function copyList(list: Json[]): Json[] {
    const later = (firsts.get(list) ?? []).filter((index) => index >= allowance.items);
    const kept: Json[] = [];
    for (const item of [...list.slice(0, Math.min(allowance.items, left)), ...later.map((index) => list[index])]) {
      const copied = copy(item as Json, kept.length > 0 ? 1 : 0);
      if (copied === undefined) break;
      kept.push(copied);
    }
    // With no room for even one item, the slice above hides that some were due.
    if (kept.length === 0 && list.length > 0) spend(1);
    return kept;
  }
  function copyObject(object: JsonObject): JsonObject {
    const kept: JsonObject = {};
    for (const [index, key] of keys.getOrInsertComputed(object, Object.keys).entries()) {
      const copied = copy(object[key] as Json, JSON.stringify(key).length + (index > 0 ? 2 : 1));
      if (copied === undefined) break;
      setField(kept, key, copied);
    }
    return kept;
  }
  function copy(value: Json, lead: number): Json | undefined {
    if (Array.isArray(value)) return spend(lead + 2) ? copyList(value) : undefined;
    if (isJsonObject(value)) return spend(lead + 2) ? copyObject(value) : undefined;
    // A string goes whole or not at all: half of a secret would escape redaction.
    const isLong = typeof value === 'string' && value.length > allowance.stringLength;
    const scalar = isLong ? `(${value.length} characters left out)` : value;
    return spend(lead + JSON.stringify(scalar).length) ? scalar : undefined;
  }
  const value = copy(body, 0) ?? null;
  return { value, fits: left >= 0 };
}

/** An excerpt of a reply, at most `maxCharacters` long as JSON, with the same structure and every field name that fits. */
export function sampleOf(body: Json, maxCharacters: number): Json {
  if (JSON.stringify(body).length <= maxCharacters) return body;
  const firsts = findFirsts(body);
  // Listing the keys of a huge object is slow, so all the attempts share one listing.
  const keys = new Map<JsonObject, string[]>();
  let value: Json = null;
  for (const allowance of allowances) {
    const attempt = excerpt(body, maxCharacters, allowance, firsts, keys);
    value = attempt.value;
    if (attempt.fits) break;
  }
  return value;
}
