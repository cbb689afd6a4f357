import { isJsonObject, type Json } from '../json/json.ts';
import { readPath } from '../json/paths.ts';
import { specOf } from '../nodes/registry.ts';
import type { Reference } from '../templates/expressions.ts';
import { formatReference } from '../templates/fill-errors.ts';
import { hintForName } from '../templates/habits.ts';
import type { Graph } from './graph.ts';
import type { ReadFault } from './problem.ts';
import { type DeadEnd, deadEndIn } from './schema-fields.ts';

/** How many nodes that only pass a value on are looked through. */
const MOST_HOPS = 20;
const onlyAField = /^\{\{\s*([\w-]+(?:\.[\w-]+)*)\s*\}\}$/;

/** The fault of reading `field` in a value that has only `fields`. */
export function unknownField(owner: Reference, field: Reference[number], fields: readonly string[]): ReadFault {
  const hint = hintForName(String(field));
  const detail = `"${formatReference(owner)}" has no field "${field ?? '…'}". It has ${fields.join(', ') || 'none'}.`;
  return { severity: 'error', code: 'unknown_field', detail: hint ? `${detail} ${hint}.` : detail };
}

function inTemplate(
  template: Json | undefined,
  path: Reference,
  follow: (reference: Reference) => DeadEnd | undefined,
): DeadEnd | undefined {
  const [name, ...rest] = path;
  const passedOn = typeof template === 'string' && onlyAField.exec(template)?.[1];
  if (name === undefined) return undefined;
  if (passedOn) return follow([...passedOn.split('.'), ...path]);
  if (!isJsonObject(template) || name === null) return undefined;
  const field = readPath(template, [String(name)]);
  return field === undefined ? { rest: path, fields: Object.keys(template) } : inTemplate(field, rest, follow);
}

function deadEndOf([root, ...path]: Reference, reader: string, graph: Graph, hops: number): DeadEnd | undefined {
  const node = root === 'input' ? graph.entry : graph.nodes.get(String(root));
  if (!node || hops > MOST_HOPS) return undefined;
  const spec = specOf(node.kind);
  // Any node may leave by its error port.
  if (path[0] === 'error' && !spec?.isEntry) return undefined;
  const isInside = Boolean(spec?.passFields) && (node.id === reader || graph.ancestorsOf(reader).includes(node.id));
  const described = spec?.describes?.(node.config, path, isInside);
  if (!described) return undefined;
  if ('schema' in described) return deadEndIn(described.schema, described.path);
  const end = inTemplate(described.template, described.path, (next) => deadEndOf(next, node.id, graph, hops + 1));
  // A fault in what that node reads is reported there.
  return end && end.rest.length <= path.length ? end : undefined;
}

/** Why no run can have a value at this reference, where a closed schema or a node's own value says so. */
export function impossibleField(reference: Reference, reader: string, graph: Graph): ReadFault | undefined {
  const { rest = [], fields = [] } = deadEndOf(reference, reader, graph, 0) ?? {};
  const [field] = rest;
  // Liquid takes a single value for a list of one, so a loop over what is no list is not a missing field.
  if (field === undefined || field === null) return undefined;
  return unknownField(reference.slice(0, -rest.length), field, fields);
}
