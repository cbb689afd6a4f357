import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { setField } from '../shaping/set-field.ts';
import { isNothing } from '../values/equality.ts';
import { describeValue } from '../values/refusals.ts';
import type { Pausable } from '../yielding.ts';
import { fillForEach } from './choosing.ts';
import type { Fields } from './fields.ts';
import { asObject, BoundedList, type RunStep, visit } from './step-context.ts';
import { type NamedField, nameOf, WHOLE_ITEM } from './steps.ts';

/** Makes an object of some of an item's fields. One that the item lacks is null. */
export function* picker(picked: readonly NamedField[], fields: Fields): Pausable<(item: Json) => JsonObject> {
  const readers = yield* fields.readers(picked);
  const names = picked.map(nameOf);
  const blank: JsonObject = Object.fromEntries(names.map((name) => [name, null]));
  return (item) => {
    const made = { ...blank };
    for (let index = 0; index < names.length; index++) made[names[index] as string] = readers[index]?.(item) ?? null;
    return made;
  };
}

/** An object with the fields of two. `onClash` hears of a name that both have. */
export function merged(first: JsonObject, second: JsonObject, onClash?: (name: string) => void): JsonObject {
  // A spread followed by new fields is many times slower.
  const made: JsonObject = {};
  for (const name in first) setField(made, name, first[name] as Json);
  for (const name in second) {
    if (onClash && Object.hasOwn(first, name)) onClash(name);
    else setField(made, name, second[name] as Json);
  }
  return made;
}

export const pick: RunStep<'pick'> = function* (step, { items, fields }) {
  const pickFrom = yield* picker(step.fields, fields);
  const made: Json[] = [];
  yield* visit(items, (item) => made.push(pickFrom(item)));
  return made;
};

export const rename: RunStep<'rename'> = function* (step, { items, fields }) {
  const readers = yield* fields.readers(step.fields);
  const names = new Map(step.fields.map(({ field, as }) => [field, as]));
  const made: Json[] = [];
  yield* visit(items, (item) => {
    const before = asObject(item);
    const inner = step.fields.find(
      ({ field }, at) => !Object.hasOwn(before, field) && readers[at]?.(item) !== undefined,
    );
    if (inner) throw new Error(`"${inner.field}" is not one of its own fields. Use "Pick fields" or "Add a field".`);
    const after: JsonObject = {};
    for (const key in before) {
      const name = names.get(key) ?? key;
      if (Object.hasOwn(after, name)) throw new Error(`It already has a field "${name}". Choose another name.`);
      setField(after, name, before[key] as Json);
    }
    made.push(after);
  });
  return made;
};

export const set: RunStep<'set'> = function* ({ as }, context) {
  const made = new BoundedList();
  yield* fillForEach(context, (value, item) => {
    const changed = merged(asObject(item), {});
    setField(changed, as, value ?? null);
    made.push(changed);
  });
  return made.items;
};

export const split: RunStep<'split'> = function* ({ field, fields: carried }, { items, fields }) {
  const read = yield* fields.reader(field);
  const pickFrom = yield* picker(carried, fields);
  const name = nameOf({ field });
  const made = new BoundedList();
  const onClash = (clashing: string): never => {
    throw new Error(`What is split out has a field "${clashing}" too. Give the one that you keep another name.`);
  };
  const subject = field === WHOLE_ITEM ? 'It' : `Its "${field}"`;
  const lists: Json[][] = [];
  yield* visit(items, (item) => {
    const value = read(item);
    // XML gives a single child as an object, and several as a list.
    if (isJsonObject(value)) lists.push([value]);
    else if (Array.isArray(value) || isNothing(value)) lists.push((value || []) as Json[]);
    else throw new Error(`${subject} is ${describeValue(value)}, which is not a list.`);
  });
  if (carried.length === 0) return lists.flat();
  for (const [place, parts] of lists.entries()) {
    const kept = pickFrom(items[place] as Json);
    for (const [index, part] of parts.entries()) {
      made.push(merged(kept, isJsonObject(part) ? part : { [name]: part }, onClash));
      if (index % 1024 === 0) yield;
    }
  }
  return made.items;
};
