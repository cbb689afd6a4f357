import { asText, isJsonObject, type Json } from '../json/json.ts';
import { pathOfField } from './field-path.ts';

export type SampleType = 'string' | 'number' | 'boolean' | 'null' | 'object' | 'array' | 'mixed';

/** A field of a sample, merged over all the items of the lists that hold it. */
export interface SampleField {
  /** What goes into `show` for a field without children. Add `.*` to show all that is below one. */
  path: string;
  /** Its name; `[]` for a list that has none. */
  key: string;
  /** Null gives way to any other type. */
  type: SampleType;
  /** The first scalar that is not null; for a list of scalars, its first item. */
  example: Json | undefined;
  /** For a list: its key in `limit`, and its length (the longest, where it occurs more than once). */
  limitPath: string | undefined;
  itemCount: number | undefined;
  /** Estimated, for all its occurrences with their names. */
  tokens: number;
  /** An object's fields, or those of a list's items. */
  children: SampleField[];
}

const CHARACTERS_PER_TOKEN = 4;
const MAX_FIELDS = 5000;
/** An object keyed by ids must not use up all the rows. */
const MAX_FIELDS_PER_OBJECT = 500;

/** About how many tokens a value costs a model. */
export function estimateTokens(value: Json): number {
  return Math.ceil(asText(value).length / CHARACTERS_PER_TOKEN);
}

interface Tally {
  type: SampleType;
  example: Json | undefined;
  itemCount: number;
  characters: number;
  fields: Map<string, Tally>;
  items: Tally | undefined;
}

function emptyTally(): Tally {
  return { type: 'null', example: undefined, itemCount: 0, characters: 0, fields: new Map(), items: undefined };
}

function typeOf(value: Json): SampleType {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  if (isJsonObject(value)) return 'object';
  return typeof value === 'object' ? 'number' : (typeof value as SampleType);
}

/** Adds a value to a tally, and gives about its length as JSON. */
function count(value: Json, tally: Tally, room: { fields: number }): number {
  const type = typeOf(value);
  if (type !== 'null' && type !== tally.type) tally.type = tally.type === 'null' ? type : 'mixed';
  let characters = 1;
  if (Array.isArray(value)) {
    tally.items ??= emptyTally();
    tally.itemCount = Math.max(tally.itemCount, value.length);
    for (const item of value) characters += count(item, tally.items, room) + 1;
  } else if (isJsonObject(value)) {
    for (const key of Object.keys(value)) {
      if (!tally.fields.has(key) && tally.fields.size < MAX_FIELDS_PER_OBJECT && room.fields-- > 0) {
        tally.fields.set(key, emptyTally());
      }
      const field = tally.fields.get(key);
      const name = key.length + '"":,'.length;
      characters += name + (field ? count(value[key] as Json, field, room) : JSON.stringify(value[key]).length);
      if (field) field.characters += name;
    }
  } else {
    tally.example ??= value;
    characters = typeof value === 'string' ? value.length + 2 : String(value).length;
  }
  tally.characters += characters;
  return characters;
}

function childrenOf(tally: Tally, path: string): SampleField[] {
  return [...tally.fields].map(([key, field]) => toField(field, key, pathOfField(path, key)));
}

function toField(tally: Tally, key: string, path: string): SampleField {
  const { type, items } = tally;
  const itemPath = `${path}[]`;
  const inner = items?.items ? [toField(items, '[]', itemPath)] : items ? childrenOf(items, itemPath) : [];
  return {
    path: path || itemPath,
    key,
    type,
    example: tally.example ?? items?.example,
    limitPath: items && (path === '' || path.endsWith('[]') ? itemPath : path),
    itemCount: items && tally.itemCount,
    tokens: Math.ceil(tally.characters / CHARACTERS_PER_TOKEN),
    children: [...childrenOf(tally, path), ...inner],
  };
}

/** The fields of a sample reply. One that is a list gives a single field, and one that is not JSON gives none. */
export function sampleFields(sample: Json): SampleField[] {
  const root = emptyTally();
  count(sample, root, { fields: MAX_FIELDS });
  return root.items ? [toField(root, '[]', '')] : childrenOf(root, '');
}
