import type { JsonSchema } from '@bridle/flow';
import { listOf, objectOf } from './document.ts';
import { typesOf } from './schema-keywords.ts';

export interface SchemaField {
  key: string;
  schema: JsonSchema;
  required: boolean;
}

function branchesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf
    ? listOf(schema.anyOf)
        .map(objectOf)
        .filter(({ type }) => type !== 'null')
    : [schema];
}

/** Whether a converted schema, or one of its alternatives, allows a type. */
export function allowsType(schema: JsonSchema, type: string): boolean {
  return branchesOf(schema).some((branch) => typesOf(branch).includes(type));
}

/** The fields of a converted object schema, or of all its alternatives together. None for any other schema. */
export function fieldsOf(schema: JsonSchema): SchemaField[] {
  const branches = branchesOf(schema);
  if (!branches.every((branch) => branch.properties)) return [];
  const entries = branches.flatMap((branch) => Object.entries(objectOf(branch.properties)));
  return [...Map.groupBy(entries, ([key]) => key)].map(([key, declared]) => {
    const kinds = [...new Map(declared.map(([, each]) => [JSON.stringify(each), objectOf(each)])).values()];
    const merged = kinds.length > 1 ? { anyOf: kinds.flatMap(branchesOf) } : (kinds[0] as JsonSchema);
    // One alternative's default must not be sent with another.
    const { default: _, ...withoutDefault } = merged;
    return {
      key,
      schema: declared.length === branches.length ? merged : withoutDefault,
      required: branches.every((branch) => listOf(branch.required).includes(key)),
    };
  });
}

/** The schemas of a list's items, over all alternatives. */
export function itemsOf(schema: JsonSchema): JsonSchema[] {
  return branchesOf(schema).flatMap((branch) => (branch.items ? [objectOf(branch.items)] : []));
}

/** Outside JSON there is no way to write null. */
export function withoutNull(schema: JsonSchema): JsonSchema {
  if (schema.anyOf) return { ...schema, anyOf: branchesOf(schema).map(withoutNull) };
  const types = typesOf(schema).filter((type) => type !== 'null');
  return types.length > 0 ? { ...schema, type: types.length > 1 ? types : (types[0] as string) } : schema;
}
