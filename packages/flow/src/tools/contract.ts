import { isJsonObject, type JsonObject, type JsonSchema } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import type { ToolSpec } from './tool-spec.ts';

/** Each parameter path that a model may fill, such as `params.city`, with its schema. */
export type Fill = Record<string, JsonSchema>;

export function parameterSchemas(spec: ToolSpec): Record<string, JsonSchema> {
  return (spec.parameters.properties ?? {}) as Record<string, JsonSchema>;
}

export function requiredParameters(spec: ToolSpec, fixed: JsonObject): string[] {
  return [...((spec.parameters.required ?? []) as string[]), ...(spec.alsoRequires?.(fixed) ?? [])];
}

/** What a model fills when its node has no `fill`: the required parameters that the author left open. */
export function defaultFill(spec: ToolSpec, fixed: JsonObject): Fill {
  const open = requiredParameters(spec, fixed).filter((name) => !Object.hasOwn(fixed, name));
  return Object.fromEntries(Object.entries(parameterSchemas(spec)).filter(([name]) => open.includes(name)));
}

/** Whether the author's parameters hold this path, or hold something other than an object on the way to it. */
export function isFixed(fixed: JsonObject, path: readonly string[]): boolean {
  return path.some((_, index) => {
    const value = readPath(fixed, path.slice(0, index + 1));
    return value !== undefined && (index === path.length - 1 || !isJsonObject(value));
  });
}

function nestedSchema(fields: [path: string[], schema: JsonSchema][]): JsonSchema {
  const properties = [...Map.groupBy(fields, ([[name = '']]) => name)].map(([name, group]): [string, JsonSchema] => {
    const leaf = group.find(([path]) => path.length === 1);
    if (leaf) return [name, leaf[1]];
    const inner = nestedSchema(group.map(([path, schema]) => [path.slice(1), schema]));
    return [name, inner.required ? inner : { ...inner, default: {} }];
  });
  const required = properties.filter(([, schema]) => !('default' in schema)).map(([name]) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

/** The contract of a model's call: the open paths, nested, each required unless it has a default, and nothing else. */
export function contractSchema(fill: Fill): JsonSchema {
  return nestedSchema(Object.entries(fill).map(([path, schema]) => [path.split('.'), schema]));
}
