import {
  builtInCatalog,
  type FlowFile,
  isJsonObject,
  type Json,
  type JsonSchema,
  type Reference,
  readPath,
  startOf,
  type ToolCatalog,
  validateFlow,
} from '@bridle/flow';
import { schemaExample } from './schema-example.ts';

/** The JSON Schema that a flow's input must fit, if it has one. */
export function inputSchemaOf(flow: FlowFile): JsonSchema | undefined {
  const schema = startOf(flow)?.config.input;
  return isJsonObject(schema) && Object.keys(schema).length > 0 ? schema : undefined;
}

/** All that a flow's templates read. */
export function readsOf(flow: FlowFile, tools: ToolCatalog): Reference[] {
  return [...validateFlow(flow, { tools }).plans.values()].flatMap(({ reads }) => reads);
}

/** A copy of `value` in which a template finds something at this path. */
function withPath(value: Json | undefined, [part, ...rest]: Reference): Json | undefined {
  if (part === undefined || part === null || (part === 'size' && rest.length === 0)) return value ?? 'example';
  const base = value === 'example' ? undefined : value;
  if (typeof part === 'number' || part === 'first' || part === 'last') {
    if (base !== undefined && !Array.isArray(base)) return base;
    const length = Math.max(base?.length ?? 0, typeof part === 'number' ? Math.min(Math.abs(part), 100) + 1 : 1);
    return Array.from({ length }, (_, index) => withPath(base?.[index], rest) ?? null);
  }
  if (base !== undefined && !isJsonObject(base)) return base;
  return { ...base, [part]: withPath(readPath(base, [part]), rest) ?? null };
}

/** An input to try a flow with: one that fits its schema, or else one with the fields that its templates read. */
export function exampleInput(flow: FlowFile, tools: ToolCatalog = builtInCatalog): Json {
  const schema = inputSchemaOf(flow);
  const fromSchema = schema && schemaExample(schema);
  const isBareObject = isJsonObject(fromSchema) && Object.keys(fromSchema).length === 0;
  if (schema && !(isBareObject && (schema.additionalProperties ?? true) === true && !schema.properties)) {
    return fromSchema ?? null;
  }
  const roots = ['input', startOf(flow)?.id];
  const paths = readsOf(flow, tools)
    .filter(([root, field]) => roots.includes(String(root)) && field !== undefined && field !== null)
    .map((reference) => reference.slice(1));
  return paths.reduce(withPath, fromSchema) ?? {};
}
