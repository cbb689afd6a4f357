import { type FlowFile, isJsonObject, type Json, type JsonObject, mapStrings, mapValues } from '@bridle/flow';

type Rename = (name: string) => string;

/** Quoted text, a filter's name, a field, a named argument, and last a name that is read. */
const expressionParts = /"[^"]*"|'[^']*'|[|.]\s*[\w-]+|[\w-]+\s*:|([\w-]+)/g;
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

function inConfig(config: JsonObject, rename: Rename): JsonObject {
  return mapValues(config, (value, key) => {
    // A condition needs no braces, and a scripted call names its tool plainly.
    if (key === 'cases')
      return inItems(value, 'when', (when) => mapStrings(when, (text) => inExpression(text, rename)));
    const renamed = mapStrings(value, (text) => inTemplate(text, rename));
    return key === 'script'
      ? inItems(renamed, 'calls', (calls) => inItems(calls, 'tool', (tool) => mapStrings(tool, rename)))
      : renamed;
  });
}

/** Gives a node another id. Its edges, and the templates and scripts that name it, follow. */
export function renameNode(flow: FlowFile, before: string, after: string): FlowFile {
  const rename: Rename = (name) => (name === before ? after : name);
  return {
    ...flow,
    nodes: flow.nodes.map((node) => ({ ...node, id: rename(node.id), config: inConfig(node.config, rename) })),
    edges: flow.edges.map((edge) => ({ ...edge, from: rename(edge.from), to: rename(edge.to) })),
  };
}
