import { asText, isJsonObject, type Json, type JsonObject, type JsonSchema } from '@bridle/flow';
import { looksSecret } from '@bridle/flow/credentials';
import { invalid, listOf, lookUp, objectOf, textOf } from './document.ts';
import { notedProse, prose } from './prose.ts';
import { asDeclared, firstOf, fits, plainKeywords, typesOf } from './schema-keywords.ts';
import { unusedKeywords } from './unused-keywords.ts';

/** How many levels of objects are kept, and how many of them with descriptions. Tried in turn, until one fits. */
const details = [
  [8, 8],
  [4, 4],
  [4, 2],
  [3, 3],
  [3, 2],
  [3, 1],
  [2, 1],
  [1, 1],
  [1, 0],
] as const;
/** About 6,000 tokens. A schema with a single level may be longer, up to the hard limit. */
const WANTED_CHARACTERS = 24_000;
const MAX_CHARACTERS = 100_000;
const MAX_SCHEMAS = 1500;
const MAX_NESTING = 40;
const MOST_NAMED = 20;
const why = {
  cut: 'Circular or too deep for a model, so left out, or unchecked if required',
  unsent: 'Read-only or forbidden in a request, so left out',
  undescribed: 'The schema is long for a model, so the descriptions of these are left out',
  unfit: 'The defaults of these are left out, as they break their own schema, are objects, or look like secrets',
};

export interface SchemaSource {
  document: JsonObject;
  notes: Set<string>;
  /** Defaults are only described. A call sends those of its schema, which in an update would overwrite data. */
  describesDefaults?: boolean;
}

interface Walk extends SchemaSource {
  levels: number;
  describedLevels: number;
  schemasLeft: number;
  /** The places where something is lost, by the reason. */
  lost: Map<string, Set<string>>;
}

interface Place {
  name: string;
  level: number;
  /** The schemas around this one, to notice a circle. */
  around: Json[];
}

function lose(walk: Walk, reason: string, name: string): void {
  walk.lost.getOrInsertComputed(reason, () => new Set()).add(name);
}

/** Schemas with all that they include by `$ref` and `allOf`, outermost first. */
export function partsOf(document: JsonObject, schemas: (Json | undefined)[]): JsonObject[] {
  const parts = new Set(schemas.filter(isJsonObject));
  for (const part of parts) {
    const included = typeof part.$ref === 'string' ? [lookUp(document, part.$ref)] : [];
    for (const each of [...included, ...listOf(part.allOf)]) if (isJsonObject(each)) parts.add(each);
  }
  return [...parts];
}

function convertInside(walk: Walk, schemas: Json[], place: Place): JsonSchema | undefined {
  const [first = null] = schemas;
  if (place.around.includes(first) || place.around.length > MAX_NESTING) return undefined;
  return convert(walk, partsOf(walk.document, schemas), { ...place, around: [...place.around, first] }, []);
}

function objectKeywords(walk: Walk, parts: JsonObject[], place: Place): JsonSchema | undefined {
  const declared = Map.groupBy(
    parts.flatMap((part) => Object.entries(objectOf(part.properties))),
    ([key]) => key,
  );
  const required = new Set(parts.flatMap((part) => listOf(part.required).map(textOf)));
  const extra = firstOf(parts, 'additionalProperties') ?? firstOf(parts, 'unevaluatedProperties');
  if ((declared.size > 0 || isJsonObject(extra)) && place.level >= walk.levels) return undefined;
  const inside = (key: string): Place => ({ ...place, name: `${place.name}.${key}`, level: place.level + 1 });

  const properties = new Map<string, JsonSchema>();
  for (const key of new Set([...declared.keys(), ...required])) {
    const schemas = (declared.get(key) ?? []).map(([, schema]) => schema);
    if (schemas.includes(false) || firstOf(partsOf(walk.document, schemas), 'readOnly') === true) {
      lose(walk, why.unsent, inside(key).name);
      continue;
    }
    const schema = convertInside(walk, schemas, inside(key));
    if (!schema) lose(walk, why.cut, inside(key).name);
    if (schema || required.has(key)) properties.set(key, schema ?? {});
  }
  // An object that names no fields is a free-form one.
  const isOpen = extra === undefined ? declared.size === 0 || !!firstOf(parts, 'patternProperties') : extra !== false;
  const others = isJsonObject(extra) ? convertInside(walk, [extra], inside('*')) : undefined;
  if (isJsonObject(extra) && !others) lose(walk, why.cut, inside('*').name);
  const needed = [...required].filter((key) => properties.has(key));
  return {
    ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
    ...(needed.length > 0 && { required: needed }),
    additionalProperties: others ?? isOpen,
  };
}

function arrayKeywords(walk: Walk, parts: JsonObject[], place: Place): JsonSchema | undefined {
  const inside = { ...place, name: `${place.name}[]` };
  const items = convertInside(walk, parts.map((part) => part.items).filter(isJsonObject), inside);
  const tuple = listOf(firstOf(parts, 'prefixItems') ?? firstOf(parts, 'items'));
  const prefixItems = tuple.map((item) => convertInside(walk, [item], inside) ?? {});
  return items && { ...(tuple.length > 0 && { prefixItems }), items };
}

/** Each alternative takes in what stands beside it, so that it can be closed on its own. */
function alternatives(walk: Walk, parts: JsonObject[], place: Place, taken: Json[][]): JsonSchema | undefined {
  const branches = (taken.at(-1) as Json[]).flatMap((branch) => {
    const schema = convert(walk, partsOf(walk.document, [...parts, branch]), place, taken);
    if (!schema) lose(walk, why.cut, `a form of ${place.name}`);
    return schema ? ((schema.anyOf as JsonSchema[] | undefined) ?? [schema]) : [];
  });
  const own = prose(firstOf(parts, 'description'), Infinity) !== '' && branches[0]?.description;
  const bare = branches.map(({ description, ...rest }) => (own || !description ? rest : { ...rest, description }));
  const distinct = [...new Map(bare.map((branch) => [JSON.stringify(branch), branch])).values()];
  const values = distinct.filter(({ type }) => type !== 'null');
  const [only] = values;
  if (!only) return undefined;
  const described: JsonSchema = own ? { description: own } : {};
  if (values.length > 1) return { anyOf: distinct, ...described };
  const isNullable = distinct.length > 1 && only.type !== undefined;
  return { ...only, ...(isNullable && { type: [...new Set([...typesOf(only), 'null'])] }), ...described };
}

/** Undefined where the schema is cut. `taken` holds the `oneOf` lists that a branch was chosen from already. */
function convert(walk: Walk, parts: JsonObject[], place: Place, taken: Json[][]): JsonSchema | undefined {
  if (walk.schemasLeft-- < 0) return undefined;
  const choice = parts
    .flatMap((part) => [listOf(part.oneOf), listOf(part.anyOf)])
    .find((list) => list.length > 0 && !taken.includes(list));
  if (choice) return alternatives(walk, parts, place, [...taken, choice]);

  const note = (text: string): unknown => walk.notes.add(`${place.name} ${text}.`);
  for (const keyword of unusedKeywords(parts)) note(`is not checked against its “${keyword}” rule`);
  const plain = plainKeywords(parts, note);
  const object = typesOf(plain).includes('object') ? objectKeywords(walk, parts, place) : {};
  const array = typesOf(plain).includes('array') ? arrayKeywords(walk, parts, place) : {};
  if (!object || !array) return undefined;
  const schema = { ...plain, ...object, ...array };

  const isDescribed = place.level <= walk.describedLevels;
  const written = firstOf(parts, 'description');
  let description = isDescribed ? notedProse(written, place.level > 1 ? 300 : 1000, place.name, walk.notes) : '';
  if (written && !isDescribed) lose(walk, why.undescribed, place.name);
  const usual = asDeclared(schema, firstOf(parts, 'default') ?? null);
  const isSecret = schema.format === 'password' || (usual !== null && looksSecret(place.name, usual));
  // A default that breaks its own schema would have every call refused.
  if (usual !== null && !isSecret && !isJsonObject(usual) && fits({ ...schema }, usual)) {
    if (!walk.describesDefaults) schema.default = usual;
    else if (isDescribed) description = `${description} Default: ${asText(usual).slice(0, 100)}.`.trim();
  } else if (usual !== null) lose(walk, why.unfit, place.name);
  return description ? { ...schema, description } : schema;
}

/** An OpenAPI schema as JSON Schema 2020-12 for a request: self-contained, closed, and bounded in size. */
export function convertSchema(source: SchemaSource, schema: Json | undefined, name: string): JsonSchema {
  for (const [levels, describedLevels] of details) {
    const walk: Walk = {
      ...source,
      notes: new Set(),
      levels,
      describedLevels,
      schemasLeft: MAX_SCHEMAS,
      lost: new Map(),
    };
    const converted = convertInside(walk, [schema ?? {}], { name, level: 0, around: [] });
    if (!converted) lose(walk, why.cut, name);
    const room = describedLevels > 0 ? WANTED_CHARACTERS : MAX_CHARACTERS;
    if (walk.schemasLeft < 0 || JSON.stringify(converted ?? {}).length > room) continue;
    for (const note of walk.notes) source.notes.add(note);
    for (const [reason, names] of walk.lost) {
      const more = names.size > MOST_NAMED ? ` and ${names.size - MOST_NAMED} more` : '';
      source.notes.add(`${reason}: ${[...names].slice(0, MOST_NAMED).join(', ')}${more}.`);
    }
    return converted ?? {};
  }
  throw invalid(`The schema of ${name} is too large for a model’s tool, even with only its first level.`);
}
