import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import type { Reference } from '../templates/expressions.ts';

/** A field that a schema has lost, while its object gained others. */
export interface ReplacedField {
  /** The object's path, in which null stands for any item of a list. */
  owner: Reference;
  name: string;
  added: string[];
  /** Its new name, if a field of the same type stands just where it stood. */
  renamed?: string;
}

export function propertiesOf(schema: Json | undefined): JsonObject | undefined {
  const properties = readPath(schema ?? null, ['properties']);
  return isJsonObject(properties) ? properties : undefined;
}

/** The fields of a schema, at any depth, that may go by another name in a later one. */
export function replacedFields(
  before: Json | undefined,
  after: Json | undefined,
  owner: Reference = [],
): ReplacedField[] {
  if (!isJsonObject(before) || !isJsonObject(after)) return [];
  const [old, next] = [propertiesOf(before) ?? {}, propertiesOf(after) ?? {}];
  const [oldNames, nextNames] = [Object.keys(old), Object.keys(next)];
  const added = nextNames.filter((name) => !Object.hasOwn(old, name));
  const typeOf = (fields: JsonObject, name: string): string => JSON.stringify(readPath(fields, [name, 'type']));
  const inFields = oldNames.flatMap((name, index) => {
    if (Object.hasOwn(next, name)) return replacedFields(old[name], next[name], [...owner, name]);
    if (added.length === 0) return [];
    const heir = nextNames[index] ?? '';
    const isRenamed =
      oldNames.length === nextNames.length && !Object.hasOwn(old, heir) && typeOf(old, name) === typeOf(next, heir);
    if (!isRenamed) return { owner, name, added };
    return [{ owner, name, added, renamed: heir }, ...replacedFields(old[name], next[heir], [...owner, name])];
  });
  return [...inFields, ...replacedFields(before.items, after.items, [...owner, null])];
}
