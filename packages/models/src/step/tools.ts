import { isFileSchema, isJsonObject, type Json, type JsonSchema, mapValues, type ToolDefinition } from '@bridle/flow';

const schemaMaps = new Set(['properties', 'patternProperties', '$defs', 'definitions']);
const schemaHolders = new Set(['items', 'prefixItems', 'anyOf', 'oneOf', 'allOf']);

/** The same schema in the spelling that all accept: OpenAI wants `items` on arrays, and Ollama cannot read `true`. A file is its name. */
function spellOut(schema: Json): Json {
  if (schema === true) return {};
  if (Array.isArray(schema)) return schema.map(spellOut);
  if (!isJsonObject(schema)) return schema;
  if (isFileSchema(schema)) {
    const description = [schema.description, 'The name of a file that you have been given.'].filter(Boolean).join(' ');
    return { type: 'string', description };
  }
  const spelled = mapValues(schema, (value, keyword) => {
    if (schemaMaps.has(keyword) && isJsonObject(value)) return mapValues(value, spellOut);
    const isSchema = schemaHolders.has(keyword) || (keyword === 'additionalProperties' && isJsonObject(value));
    return isSchema ? spellOut(value) : value;
  });
  return [schema.type].flat().includes('array') ? { items: {}, ...spelled } : spelled;
}

function toPortable({ name, description, parameters }: ToolDefinition): ToolDefinition {
  const { $schema, ...schema } = spellOut(parameters) as JsonSchema;
  return { name, description, parameters: { type: 'object', properties: {}, ...schema } };
}

const converted = new WeakMap<readonly ToolDefinition[], ToolDefinition[]>();

/** An agent's tools as every provider takes them, converted once. */
export function portableTools(tools: readonly ToolDefinition[]): ToolDefinition[] {
  return converted.getOrInsertComputed(tools, () => tools.map(toPortable));
}
