import { asText, isJsonObject, type Json, type JsonSchema } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { picksItem, type Reference } from '../templates/expressions.ts';

/** Where a path leaves what a value can have: the parts from that one on, and the fields that there are instead. */
export interface DeadEnd {
  rest: Reference;
  fields: string[];
}

/** A bound for a schema whose parts refer to each other many times over. */
const MOST_STEPS = 500;
const allTypes = ['object', 'array', 'string'];
/** With one of these, other keywords than `properties` may allow a field. */
const widening = ['allOf', 'anyOf', 'oneOf', 'if', '$ref', '$dynamicRef', 'dependentSchemas'];

/** What Liquid reads of a list or a text, besides its items. */
export const countingFields = ['size', 'length'];

/** A path is impossible only if it is in each alternative. The one that gets furthest says why. */
function inAll(ends: (DeadEnd | undefined)[]): DeadEnd | undefined {
  if (ends.length === 0 || !ends.every((end) => end !== undefined)) return undefined;
  const rest = ends.map((end) => end.rest).reduce((best, other) => (other.length < best.length ? other : best));
  return { rest, fields: [...new Set(ends.flatMap((end) => (end.rest.length === rest.length ? end.fields : [])))] };
}

/** Where no value that fits a JSON Schema has anything at this path. Undefined if one may. */
export function deadEndIn(root: Json | undefined, whole: Reference): DeadEnd | undefined {
  let steps = 0;

  function inObject(schema: JsonSchema, path: Reference): DeadEnd | undefined {
    const [name = null, ...rest] = path;
    const { properties, patternProperties, additionalProperties, unevaluatedProperties } = schema;
    if (name === null) return undefined;
    const field = readPath(properties, [String(name)]);
    if (field !== undefined || patternProperties) return follow(field, rest);
    const others = additionalProperties ?? (widening.some((key) => key in schema) ? true : unevaluatedProperties);
    if (others !== false) return follow(others, rest);
    return { rest: path, fields: isJsonObject(properties) ? Object.keys(properties) : [] };
  }

  function inType(schema: JsonSchema, type: Json, path: Reference): DeadEnd | undefined {
    const [name, ...rest] = path;
    if (type === 'object') return inObject(schema, path);
    if (type !== 'array' && type !== 'string') return { rest: path, fields: [] };
    if (picksItem(name)) return type === 'array' && !schema.prefixItems ? follow(schema.items, rest) : undefined;
    if (countingFields.includes(String(name))) return undefined;
    return { rest: path, fields: schema.type ? (type === 'array' ? ['size', 'first', 'last'] : ['size']) : [] };
  }

  function follow(schema: Json | undefined, path: Reference): DeadEnd | undefined {
    if (path.length === 0 || !isJsonObject(schema) || ++steps > MOST_STEPS) return undefined;
    // Under an id of its own, a part's references start from that part.
    if (schema !== root && schema.$id) return undefined;
    const types = [schema.type ?? allTypes].flat();
    const own = inAll(types.map((type) => inType(schema, type, path)));
    const pointer = /^#((?:\/[^/~%]+)*)$/.exec(asText(schema.$ref))?.[1];
    const referred = pointer === undefined ? undefined : readPath(root, pointer.split('/').slice(1));
    const inParts = (parts: Json | undefined): (DeadEnd | undefined)[] =>
      Array.isArray(parts) ? parts.map((part) => follow(part, path)) : [];
    return (
      own ??
      follow(referred, path) ??
      inParts(schema.allOf).find((end) => end) ??
      inAll(inParts(schema.anyOf)) ??
      inAll(inParts(schema.oneOf))
    );
  }

  return follow(root, whole);
}
