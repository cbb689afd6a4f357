import type { ZodObject } from 'zod';
import type { FlowFile, FlowNode } from '../flow-file.ts';
import { isJsonObject, type Json, type JsonObject, mapStrings, mapValues } from '../json/json.ts';
import { parseJson } from '../json/parse-json.ts';
import { specOf } from '../nodes/registry.ts';
import { Graph } from '../validate/graph.ts';
import { NodeOrigins } from './node-origins.ts';
import type { Origin } from './origin.ts';
import { renameInSteps } from './rename-in-steps.ts';
import { type Renaming, renameInTemplate } from './template-renamer.ts';

function inItems(list: Json, key: string, change: (value: Json) => Json): Json {
  if (!Array.isArray(list)) return list;
  return list.map((item) =>
    isJsonObject(item) ? mapValues(item, (value, name) => (name === key ? change(value) : value)) : item,
  );
}

/** Renames in a value that was written down in place of a real one, such as a pin. */
export function renameInData(value: Json, origin: Origin, renaming: Renaming): Json {
  if (typeof value === 'string') return renaming.text?.(origin, value) ?? value;
  if (Array.isArray(value)) return value.map((item) => renameInData(item, origin.at(null), renaming));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      renaming.field?.(origin, key) ?? key,
      renameInData(field, origin.at(key), renaming),
    ]),
  );
}

/** Renames in a scripted answer, if it is JSON. */
function inJsonText(text: string, origin: Origin, renaming: Renaming): string {
  try {
    const value = parseJson(text);
    const renamed = JSON.stringify(renameInData(value, origin, renaming));
    return renamed === JSON.stringify(value) ? text : renamed;
  } catch {
    return text;
  }
}

/** Renames in a schema's examples and defaults. */
function inSchema(schema: Json, origin: Origin, renaming: Renaming): Json {
  if (!isJsonObject(schema)) return schema;
  return mapValues(schema, (value, keyword) => {
    if (keyword === 'default') return renameInData(value, origin, renaming);
    if (keyword === 'items') return inSchema(value, origin.at(null), renaming);
    if (keyword === 'examples' && Array.isArray(value))
      return value.map((each) => renameInData(each, origin, renaming));
    if (keyword !== 'properties' || !isJsonObject(value)) return value;
    return mapValues(value, (field, name) => inSchema(field, origin.at(name), renaming));
  });
}

function inConfig({ id, kind, config }: FlowNode, origins: NodeOrigins, renaming: Renaming): JsonObject {
  const spec = specOf(kind);
  const fields = (spec?.config as ZodObject | undefined)?.shape ?? {};
  // Parsing is the slow part. An escape may hide a name.
  const mayName = (text: string): boolean => text.includes('\\') || renaming.names.some((name) => text.includes(name));
  const inText = (text: string): string =>
    mayName(text) ? renameInTemplate(text, renaming, (name) => origins.of(name, id)).text : text;
  // A condition needs no braces.
  const inCondition = (value: Json): Json =>
    mapStrings(value, (text) => (text.includes('{{') ? inText(text) : inText(`{{ ${text} }}`).slice(3, -3)));
  const inToolName = (value: Json): Json => mapStrings(value, (name) => renaming.id?.(name, new Map()) ?? name);

  return mapValues(config, (value, key) => {
    const widget = Object.hasOwn(fields, key) && fields[key].meta()?.widget;
    const own = origins.of(id);
    if (widget === 'json-schema') return inSchema(value, spec?.isEntry ? own : own.at('data'), renaming);
    if (widget === 'triggers') return inItems(value, 'input', (input) => renameInData(input, own, renaming));
    if (widget === 'text' || widget === 'code' || spec?.isEntry) return value;
    if (widget === 'condition') return inCondition(value);
    if (widget === 'cases') return inItems(value, 'when', inCondition);
    if (widget === 'list-steps') return renameInSteps(config, renaming, (name) => origins.of(name, id));
    const renamed = mapStrings(value, inText);
    if (widget !== 'script') return renamed;
    const turns = inItems(renamed, 'calls', (calls) => inItems(calls, 'tool', inToolName));
    return inItems(turns, 'text', (answer) => mapStrings(answer, (text) => inJsonText(text, own.at('data'), renaming)));
  });
}

/** Respells a name wherever the flow's nodes refer to it. What bears the name is left to the caller. */
export function renameInFlow(flow: FlowFile, renaming: Renaming): FlowFile {
  const origins = new NodeOrigins(new Graph(flow));
  const nodes = flow.nodes.map((node) => {
    const renamed = {
      ...node,
      config: inConfig(node, origins, renaming),
      ...(node.pinned !== undefined && { pinned: renameInData(node.pinned, origins.of(node.id), renaming) }),
    };
    return JSON.stringify(renamed) === JSON.stringify(node) ? node : renamed;
  });
  return { ...flow, nodes };
}
