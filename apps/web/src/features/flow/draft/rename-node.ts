import {
  type FlowFile,
  type FlowNode,
  isJsonObject,
  type Json,
  type JsonObject,
  mapStrings,
  mapValues,
  specOf,
} from '@bridle/flow';
import type { ZodObject } from 'zod';

type Rename = (name: string) => string;

/** Quoted text, a range's dots, a filter's name, a field, a named argument, and last a name that is read. */
const expressionParts = /"[^"]*"|'[^']*'|\.\.|[|.]\s*[\w-]+|[\w-]+\s*:|([\w-]+)/g;
const rawOrMarkup = /\{%-?\s*raw\s*-?%\}.*?\{%-?\s*endraw\s*-?%\}|(\{\{-?|\{%-?\s*\w+)(.*?)(-?[}%]\})/gs;

function inExpression(expression: string, rename: Rename): string {
  return expression.replace(expressionParts, (part, name?: string) => (name ? rename(name) : part));
}

function inTemplate(text: string, rename: Rename): string {
  return text.replace(rawOrMarkup, (raw, open: string | undefined, inner: string, close: string) =>
    open ? open + inExpression(inner, rename) + close : raw,
  );
}

function inItems(list: Json, key: string, change: (value: Json) => Json): Json {
  if (!Array.isArray(list)) return list;
  return list.map((item) =>
    isJsonObject(item) ? mapValues(item, (value, name) => (name === key ? change(value) : value)) : item,
  );
}

function inConfig({ kind, config }: FlowNode, rename: Rename): JsonObject {
  const fields = (specOf(kind)?.config as ZodObject | undefined)?.shape ?? {};
  const inCondition = (value: Json): Json => mapStrings(value, (text) => inExpression(text, rename));
  return mapValues(config, (value, key) => {
    const widget = Object.hasOwn(fields, key) && fields[key].meta()?.widget;
    if (widget === 'text') return value;
    // A condition needs no braces, and a scripted call names its tool plainly.
    if (widget === 'condition') return inCondition(value);
    if (widget === 'cases') return inItems(value, 'when', inCondition);
    const renamed = mapStrings(value, (text) => inTemplate(text, rename));
    return widget === 'script'
      ? inItems(renamed, 'calls', (calls) => inItems(calls, 'tool', (tool) => mapStrings(tool, rename)))
      : renamed;
  });
}

/** Gives nodes other ids, all at once. Their edges and contents, and what names them in any config, follow. */
export function renameNodes(flow: FlowFile, newIds: ReadonlyMap<string, string>): FlowFile {
  const rename: Rename = (name) => newIds.get(name) ?? name;
  return {
    ...flow,
    nodes: flow.nodes.map((node) => ({
      ...node,
      id: rename(node.id),
      ...(node.parent !== undefined && { parent: rename(node.parent) }),
      config: inConfig(node, rename),
    })),
    edges: flow.edges.map((edge) => ({ ...edge, from: rename(edge.from), to: rename(edge.to) })),
  };
}

/** Gives one node another id. */
export function renameNode(flow: FlowFile, before: string, after: string): FlowFile {
  return renameNodes(flow, new Map([[before, after]]));
}
