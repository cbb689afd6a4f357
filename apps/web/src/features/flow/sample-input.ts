import {
  asText,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
  type Reference,
  readPath,
  specOf,
  type Validation,
  writePath,
} from '@bridle/flow';
import { valueAt } from './draft/config-paths.ts';

const blanks = new Map<string, Json>([
  ['number', 0],
  ['integer', 0],
  ['boolean', false],
  ['array', []],
  ['object', {}],
]);

/** A value to start from: the schema's default or first example, else a blank of its type. */
export function sampleOf(schema: Json | undefined): Json {
  if (!isJsonObject(schema)) return '';
  const candidates = [schema.default, valueAt(schema, ['examples', 0]), schema.const, valueAt(schema, ['enum', 0])];
  const given = candidates.find((value) => value !== undefined);
  if (given !== undefined) return given;
  if (isJsonObject(schema.properties)) return mapValues(schema.properties, sampleOf);
  const type = asText(Array.isArray(schema.type) ? schema.type[0] : schema.type);
  return blanks.get(type) ?? '';
}

function withBlank(input: JsonObject, reference: Reference): JsonObject {
  const end = reference.findIndex((part) => typeof part !== 'string');
  const path = reference.slice(1, end === -1 ? undefined : end).map(String);
  return readPath(input, path) === undefined ? writePath(input, path, end === -1 ? '' : []) : input;
}

/** An input for the flow: from its start's schema, else with each field that its templates read. */
export function sampleInput({ graph, plans }: Pick<Validation, 'graph' | 'plans'>): Json {
  const entry = [...graph.nodes.values()].find((node) => specOf(node.kind)?.isEntry);
  const declared = entry?.config.input === undefined ? {} : sampleOf(entry.config.input);
  if (JSON.stringify(declared) !== '{}') return declared;
  return [...plans.values()]
    .flatMap(({ reads }) => reads)
    .filter(([root]) => root === 'input' || root === entry?.id)
    .reduce(withBlank, {});
}
