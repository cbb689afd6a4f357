import type { Program } from '@bridle/engine';
import { isFileSchema, type Json, type JsonObject, type JsonSchema, mapValues } from '@bridle/flow';

/** An MCP tool's arguments are always an object, so any other input, or a file, goes in its field `input`. */
function isWrapped({ entrance: { input } }: Program): boolean {
  return isFileSchema(input) || (input?.type !== undefined && ![input.type].flat().includes('object'));
}

/** With no schema to go by, the fields that the flow's templates read. */
function schemaFromReads({ reads, requiredInput }: Program): JsonSchema {
  const fields = reads.flatMap(([root, field]) => (root === 'input' && typeof field === 'string' ? field : []));
  const required = requiredInput.flatMap(({ path }) => path[0] ?? []);
  return {
    properties: Object.fromEntries([...fields, ...required].map((field) => [field, {}])),
    ...(required.length > 0 && { required: [...new Set(required)] }),
  };
}

/** The schema of a flow's arguments as an MCP tool. */
export function argumentsSchema(flow: Program): JsonSchema {
  const { input } = flow.entrance;
  if (!input || Object.keys(input).length === 0) return { type: 'object', ...schemaFromReads(flow) };
  if (isWrapped(flow)) {
    // A $ref starts from the root.
    const { $schema, $defs, definitions, ...schema } = input;
    const shared = { ...($defs && { $defs }), ...(definitions && { definitions }) };
    return { type: 'object', properties: { input: schema }, required: ['input'], ...shared };
  }
  // Clients refuse the whole list over a property whose schema is just true or false.
  const spelledOut = (field: Json): Json => (typeof field === 'boolean' ? (field ? {} : { not: {} }) : field);
  const properties = input.properties && mapValues(input.properties as JsonObject, spelledOut);
  return { ...input, type: 'object', ...(properties && { properties }) };
}

/** The run's input, from arguments of that schema. */
export function inputFrom(flow: Program, given: JsonObject): Json {
  return isWrapped(flow) ? (given.input ?? null) : given;
}
