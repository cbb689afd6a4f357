import type { Fill, Json, JsonObject, JsonSchema, ToolSpec } from '@bridle/flow';
import type { TableColumn, WhereOperator } from '@bridle/flow/tables';
import { valueAt, withValueAt } from '../../../flow/draft/config-paths.ts';
import { fillOf } from '../../tool-facts.ts';
import { withKeyRenamed } from '../widgets/parameter-edits.ts';

/** A column in `rows`, or a condition in `where`. */
export type Place = [parameter: 'rows' | 'where', field: string];

const schemas: Record<TableColumn['type'], JsonSchema> = {
  text: { type: 'string' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
  time: { type: 'string', description: 'A date, or a time in ISO 8601.' },
  json: {},
};

/** What a model is held to. */
export function schemaFor({ type }: TableColumn, operator: WhereOperator = '='): JsonSchema {
  if (operator === 'is empty') return schemas.boolean;
  return operator === 'in' ? { type: 'array', items: schemas[type] } : schemas[type];
}

/** Gives a place to the author with a value, to the model with a schema, or to nobody. */
export function withPlace(
  config: JsonObject,
  tool: ToolSpec,
  place: Place,
  { value, schema }: { value?: Json; schema?: JsonSchema },
): JsonObject {
  const [parameter] = place;
  const holder = withValueAt(config, ['with', parameter], valueAt(config, ['with', parameter]) || {});
  const next = withValueAt(holder, ['with', ...place], value);
  if (!schema && config.fill === undefined) return next;
  const { [parameter]: _whole, ...fill }: Fill = fillOf(next, tool);
  return { ...next, fill: withValueAt(fill, [place.join('.')], schema) };
}

/** Changes a condition's column or operator, in its place. */
export function withFieldRenamed(config: JsonObject, before: string, after: string): JsonObject {
  const rename = (all: JsonObject, path: string[], prefix: string): JsonObject => {
    const object = valueAt(all, path) as JsonObject | undefined;
    return object ? withValueAt(all, path, withKeyRenamed(object, prefix + before, prefix + after)) : all;
  };
  return rename(rename(config, ['with', 'where'], ''), ['fill'], 'where.');
}
