import { isJsonObject, type Json, type JsonObject, type Path, readPath } from '@bridle/flow';

/** The value at a path of keys and indexes. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(
    (inner, key) => (Array.isArray(inner) ? inner[Number(key)] : readPath(inner, [String(key)])),
    root,
  );
}

function put(root: Json | undefined, [key, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const inner = put(valueAt(root, [key]), rest, value);
  if (typeof key === 'number')
    return (Array.isArray(root) ? root : []).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const object = isJsonObject(root) ? root : {};
  if (inner !== undefined) return { ...object, [key]: inner };
  const { [key]: _removed, ...others } = object;
  return others;
}

/** A copy with a value put at a path. Undefined removes the key or the item. */
export function withValueAt(config: JsonObject, path: Path, value: Json | undefined): JsonObject {
  return put(config, path, value) as JsonObject;
}

/** Whether a path is the other one, or lies inside it. */
export function isWithin(path: Path | undefined, outer: Path): boolean {
  return path !== undefined && outer.every((key, index) => path[index] === key);
}
