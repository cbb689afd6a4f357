import { code, table } from './markdown.ts';

/** The keywords of a JSON Schema that the references show. */
export interface Schema {
  type?: string | string[];
  format?: string;
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
}

/** What a zod schema takes, as a JSON Schema. */
export function inputOf(schema: { toJSONSchema(options: { io: 'input' }): unknown }): Schema {
  return schema.toJSONSchema({ io: 'input' }) as Schema;
}

const figure = (value: number): string => value.toLocaleString('en');
const literal = (value: unknown): string =>
  code(typeof value === 'string' && /\S/.test(value) ? value : JSON.stringify(value));

function rangeOf({ minimum, exclusiveMinimum, maximum }: Schema): string {
  // zod bounds every integer by the safe ones, which says nothing.
  const bound = (word: string, value: number | undefined): string =>
    value === undefined || Math.abs(value) === Number.MAX_SAFE_INTEGER ? '' : ` ${word} ${figure(value)}`;
  return bound('from', minimum) + bound('over', exclusiveMinimum) + bound('up to', maximum);
}

function takes(schema: Schema): string {
  const { type, items = {}, properties, maxLength, maxItems, anyOf = schema.oneOf } = schema;
  if (schema.format === 'file') return '[file](../files.md)';
  if (anyOf?.some(({ format }) => format === 'file')) return '[files](../files.md)';
  if (anyOf) return [...new Set(anyOf.map(takes))].join(' or ');
  if (Array.isArray(type)) return type.map((one) => takes({ ...schema, type: one })).join(' or ');
  if ('const' in schema) return literal(schema.const);
  if (schema.enum) return schema.enum.map(literal).join(', ');
  if (properties?.kind?.const) return code(`{kind: ${JSON.stringify(properties.kind.const)}, …}`);
  if (properties) return code(`{${fieldNames(schema).join(', ')}}`);
  if (type === 'array') return `list${maxItems ? ` (up to ${figure(maxItems)})` : ''} of ${takes(items)}`;
  if (type === 'string') return maxLength ? `text (up to ${figure(maxLength)})` : 'text';
  return (type ?? 'any JSON') + rangeOf(schema);
}

/** An object's fields, with a `?` after those that may be left out. */
export function fieldNames({ properties = {}, required = [] }: Schema): string[] {
  return Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
}

/** A row for each field of an object, less those that are `described` elsewhere. */
export function fieldTable({ properties = {}, required = [] }: Schema, described: string[] = []): string {
  const rows = Object.entries(properties)
    .filter(([name]) => !described.includes(name))
    .map(([name, field]) => [
      code(name),
      field.title ?? '',
      takes(field),
      required.includes(name) ? 'Required' : 'default' in field ? literal(field.default) : '',
      field.description ?? '',
    ]);
  return table(['Field', 'In the designer', 'Takes', 'Default', 'Notes'], rows);
}
