import { type FlowFile, type FlowNode, Graph, type Json, missingFrom, type Path, type ToolCatalog } from '@bridle/flow';
import { valueAt, withValueAt } from '../../../flow/draft/config-paths.ts';
import {
  actingSteps,
  fieldsOf,
  fieldsTried,
  firstOf,
  INPUT,
  latestFirst,
  NOTHING,
  passesOn,
  sourcesAlong,
} from './sources.ts';

/** Whose values come into a node. With none, it has the caller's input. */
function sourcesInto(id: string, graph: Graph, acting: Set<string>): string[] {
  const sources = sourcesAlong(graph.edgesInto(id), graph, acting);
  return sources.some((source) => source !== NOTHING) ? sources : [INPUT];
}

/** The new value of a node that only passed on its sources, if those have changed. */
function valueAfter(
  id: string,
  value: Json | undefined,
  was: Graph,
  graph: Graph,
  acting: Set<string>,
): string | undefined {
  const sourceOf = (field: string): string => (field === was.entry?.id ? INPUT : field.replace(/\.text$/, ''));
  const fields = new Map(fieldsTried(value).map((field) => [sourceOf(field), field]));
  const [before, after] = [sourcesInto(id, was, acting), sourcesInto(id, graph, acting)];
  const named = [...fields.keys()].filter((source) => source !== NOTHING);
  if (named.length === 0 || named.some((source) => !before.includes(source))) return undefined;

  const added = after.filter((source) => !before.includes(source));
  const hasLost = named.some((source) => !after.includes(source));
  // One that picks among its sources keeps its pick, or takes what has come in the place of that.
  const takesAll = before.every((source) => source === NOTHING || source === INPUT || fields.has(source));
  if (!hasLost && !(takesAll && added.length > 0)) return undefined;
  const kept = named.flatMap((source) => (after.includes(source) ? [source] : added));
  const sources = latestFirst(takesAll || kept.length === 0 ? [...kept, ...after] : kept, graph);
  const fieldOf = (source: string): string =>
    fields.get(source) ?? (fieldsOf(graph.nodes.get(source))?.includes('text') ? `${source}.text` : source);
  return firstOf(sources.map(fieldOf));
}

/** The setting in which a node begins by taking what is wired into it. */
function intakeOf(node: FlowNode): Path | undefined {
  if (node.kind === 'code') return ['with', 'data'];
  return passesOn(node) ? ['value'] : undefined;
}

/** After a change of edges, each node that only took what came into it does so still. */
export function followSources(before: FlowFile, after: FlowFile, tools: ToolCatalog): FlowFile {
  if (before.edges === after.edges) return after;
  const [was, graph] = [new Graph(before), new Graph(after)];
  const acting = actingSteps([...after.nodes, ...missingFrom(before, after)], tools);
  const nodes = after.nodes.map((node) => {
    const path = was.nodes.has(node.id) && intakeOf(node);
    const value = path && valueAfter(node.id, valueAt(node.config, path), was, graph, acting);
    return value ? { ...node, config: withValueAt(node.config, path, value) } : node;
  });
  return { ...after, nodes };
}
