import { asText, isFileSchema, isJsonObject, type Json, type JsonObject, type JsonSchema } from '@bridle/flow';
import { fileSchema } from '../../../../file-schemas.ts';
import { fitsTypes } from '../../../../fits-types.ts';
import { withValueAt } from '../../../flow/draft/config-paths.ts';
import { withKeyRenamed } from '../widgets/parameter-edits.ts';

/** The keywords that the field editor shows for each type, besides `type` and `description`. */
const keywordsByType = {
  string: ['enum'],
  number: ['enum'],
  integer: ['enum'],
  boolean: [],
  array: ['items'],
  object: ['properties', 'required'],
  file: ['format'],
  any: [],
} satisfies Record<string, string[]>;

export type FieldType = keyof typeof keywordsByType;

const composing = ['$ref', 'anyOf', 'oneOf', 'allOf', 'const'];

/** A schema's type, unless it is one that only JSON can say, such as a union. */
export function fieldTypeOf(schema: Json | undefined): FieldType | undefined {
  if (schema === undefined || schema === true) return 'any';
  if (!isJsonObject(schema)) return undefined;
  if (isFileSchema(schema)) return 'file';
  const { type } = schema;
  if (typeof type === 'string')
    return type !== 'any' && type !== 'file' && Object.hasOwn(keywordsByType, type) ? (type as FieldType) : undefined;
  if (type !== undefined || composing.some((keyword) => keyword in schema)) return undefined;
  return schema.properties ? 'object' : schema.items ? 'array' : 'any';
}

export function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** The choices of a schema, unless some are not of its type. */
export function choicesOf(schema: JsonSchema): Json[] | undefined {
  const { enum: choices = [], type } = schema;
  const kind = { string: 'string', number: 'number', integer: 'number' }[asText(type)];
  return kind && Array.isArray(choices) && choices.every((choice) => typeof choice === kind) ? choices : undefined;
}

function shownKeywords(schema: JsonSchema): string[] {
  const own: string[] = keywordsByType[fieldTypeOf(schema) ?? 'any'];
  return own.filter((keyword) => keyword !== 'enum' || choicesOf(schema));
}

/** The keywords of a schema that the editor does not show, and keeps. */
export function keptKeywords(schema: JsonSchema): string[] {
  const shown = ['description', ...(fieldTypeOf(schema) ? ['type'] : []), ...shownKeywords(schema)];
  return Object.keys(schema).filter((keyword) => !shown.includes(keyword));
}

/** A schema without the examples, choices and default that its type rules out. */
function withoutMisfits(schema: JsonSchema): JsonSchema {
  const fits = (value: Json): boolean => fitsTypes(value, schema);
  return Object.fromEntries(
    Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
      if (keyword === 'default' || keyword === 'const') return fits(value) ? [[keyword, value]] : [];
      if ((keyword !== 'examples' && keyword !== 'enum') || !Array.isArray(value)) return [[keyword, value]];
      return value.some(fits) ? [[keyword, value.filter(fits)]] : [];
    }),
  );
}

/** A schema of another type. What the editor showed of the former type goes with it, as do that type's values. */
export function withType(schema: JsonSchema, type: FieldType): JsonSchema {
  const keepsChoices = schema.type === 'integer' && type === 'number';
  const gone = keepsChoices || type === fieldTypeOf(schema) ? [] : shownKeywords(schema);
  const rest = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !gone.includes(keyword)));
  if (type === 'file') return withoutMisfits({ ...rest, ...fileSchema });
  const typed = withValueAt(rest, ['type'], type === 'any' ? undefined : type);
  return withoutMisfits(type === 'array' ? { ...typed, items: typed.items ?? { type: 'string' } } : typed);
}

export function requiredOf({ required }: JsonSchema): Json[] {
  return Array.isArray(required) ? required : [];
}

export function withRequired(schema: JsonSchema, name: string, isRequired: boolean): JsonSchema {
  const names = [...requiredOf(schema).filter((other) => other !== name), ...(isRequired ? [name] : [])];
  return withValueAt(schema, ['required'], names.length > 0 ? names : undefined);
}

/** Sets a field's schema, or removes the field. */
export function withField(schema: JsonSchema, name: string, field: JsonSchema | undefined): JsonSchema {
  return withValueAt(field ? schema : withRequired(schema, name, false), ['properties', name], field);
}

export function withFieldRenamed(schema: JsonSchema, before: string, after: string): JsonSchema {
  const renamed = { ...schema, properties: withKeyRenamed(objectOf(schema.properties), before, after) };
  return requiredOf(schema).includes(before)
    ? withRequired(withRequired(renamed, before, false), after, true)
    : renamed;
}
