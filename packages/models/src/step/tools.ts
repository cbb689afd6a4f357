import type { LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { isJsonObject, type Json, type JsonSchema, mapValues, type ToolDefinition } from '@bridle/flow';

const schemaMaps = new Set(['properties', 'patternProperties', '$defs', 'definitions']);
const schemaHolders = new Set(['items', 'prefixItems', 'anyOf', 'oneOf', 'allOf']);

/** The same schema in the spelling that all accept: OpenAI wants `items` on arrays, and Ollama cannot read `true`. */
function spellOut(schema: Json): Json {
  if (schema === true) return {};
  if (Array.isArray(schema)) return schema.map(spellOut);
  if (!isJsonObject(schema)) return schema;
  const spelled = mapValues(schema, (value, keyword) => {
    if (schemaMaps.has(keyword) && isJsonObject(value)) return mapValues(value, spellOut);
    return schemaHolders.has(keyword) ? spellOut(value) : value;
  });
  return [schema.type].flat().includes('array') ? { items: {}, ...spelled } : spelled;
}

function toSdkTool({ name, description, parameters }: ToolDefinition): LanguageModelV4FunctionTool {
  const { $schema, ...schema } = spellOut(parameters) as JsonSchema;
  return { type: 'function', name, description, inputSchema: { type: 'object', properties: {}, ...schema } };
}

const converted = new WeakMap<readonly ToolDefinition[], LanguageModelV4FunctionTool[]>();

/** An agent's tools for the SDK, converted once. */
export function toSdkTools(tools: readonly ToolDefinition[]): LanguageModelV4FunctionTool[] | undefined {
  return tools.length ? converted.getOrInsertComputed(tools, () => tools.map(toSdkTool)) : undefined;
}
