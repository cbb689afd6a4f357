import { isJsonObject, type Json, type JsonObject } from '../json/json.ts';

/** The settings that hold prose or code, by kind. Each takes nothing but a text, so a list there can only be its lines. */
const proseSettings = new Map([
  ['agent', ['instructions', 'prompt', 'description']],
  ['tool', ['description']],
  ['flow', ['description']],
  ['approval', ['message']],
  ['code', ['source']],
  ['note', ['text']],
]);
const mailBodies = ['text', 'html'];

type Change = (value: Json) => Json;

/** A text of several lines as the list of them, in which a diff shows the one that changed. */
export function toLines(value: Json): Json {
  return typeof value === 'string' && value.includes('\n') ? value.split('\n') : value;
}

export function fromLines(value: Json): Json {
  return Array.isArray(value) && value.every((line) => typeof line === 'string') ? value.join('\n') : value;
}

function withFields(object: JsonObject, names: readonly string[], change: Change): JsonObject {
  const present = names.filter((name) => object[name] !== undefined);
  return { ...object, ...Object.fromEntries(present.map((name) => [name, change(object[name] as Json)])) };
}

/** A node with each of its prose settings changed. */
export function withProse<Node extends { kind: string; config: JsonObject }>(node: Node, change: Change): Node {
  const names = proseSettings.get(node.kind);
  if (!names) return node;
  const config = withFields(node.config, names, change);
  if (config.tool === 'send_email' && isJsonObject(config.with))
    config.with = withFields(config.with, mailBodies, change);
  return { ...node, config };
}

/** A tool with its source changed, if it has any. */
export function withSource(tool: unknown, change: Change): unknown {
  return isJsonObject(tool) ? withFields(tool, ['source'], change) : tool;
}
