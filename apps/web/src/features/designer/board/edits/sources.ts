import {
  builtInCatalog,
  errorPort,
  type FlowEdge,
  type FlowNode,
  type Graph,
  type Json,
  specOf,
  type ToolCatalog,
} from '@bridle/flow';
import { fixedOf, toolOf } from '../../tool-facts.ts';

/** Besides nodes' ids, a source is the caller's input, or nothing for a path that brings no value. */
export const INPUT = 'input';
export const NOTHING = 'nil';

export function fieldsOf(node: FlowNode | undefined): readonly string[] | undefined {
  return node && specOf(node.kind)?.fields?.(node.config, builtInCatalog);
}

/** Whether a step only picks a way or waits, so that what came into it goes on. */
export function handsOn(node: FlowNode | undefined): boolean {
  return (
    node?.kind === 'branch' || node?.kind === 'approval' || (node?.kind === 'tool' && fieldsOf(node)?.length === 0)
  );
}

/** The steps that only act, such as a mail or a write. One whose reply the flow passes on is there for that as well. */
export function actingSteps(nodes: readonly FlowNode[], tools: ToolCatalog): Set<string> {
  const passedOn = new Set(nodes.filter(passesOn).flatMap(({ config }) => fieldsTried(config.value)));
  const writes = (node: FlowNode): boolean =>
    (node.config.effect ?? toolOf(node, tools)?.effect?.(fixedOf(node.config))) === 'write';
  return new Set(nodes.filter((node) => writes(node) && !passedOn.has(node.id)).map(({ id }) => id));
}

/** Whether a node is a Set or a Respond, which begin by passing on what is wired into them. */
export function passesOn(node: FlowNode | undefined): boolean {
  return node?.kind === 'set' || node?.kind === 'respond';
}

/** Sources in the order in which to try them: one that has run whenever another has comes after that one. */
export function latestFirst(sources: Iterable<string>, graph: Graph): string[] {
  const all = [...new Set(sources)];
  const rankOf = (source: string): number => {
    if (source === NOTHING || source === INPUT) return all.length + Number(source === NOTHING);
    return all.filter((other) => graph.isUpstream(source, other)).length;
  };
  const ranks = new Map(all.map((source) => [source, rankOf(source)]));
  return all.sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
}

/** Whose values leave by these ports. Steps that are `acting` hand on what came into them. */
export function sourcesAlong(
  exits: readonly Omit<FlowEdge, 'to'>[],
  graph: Graph,
  acting?: ReadonlySet<string>,
): string[] {
  const sources = new Set<string>();
  const toVisit = new Set(exits);
  for (const { from, port } of toVisit) {
    const earlier = graph.edgesInto(from);
    if (from === graph.entry?.id) sources.add(INPUT);
    else if (port === errorPort.id) sources.add(NOTHING);
    else if (!acting?.has(from) && !handsOn(graph.nodes.get(from))) sources.add(from);
    else if (earlier.length === 0) sources.add(NOTHING);
    else for (const edge of earlier) toVisit.add(edge);
  }
  return [...sources];
}

/** A template that gives the first of these fields that has a value. */
export function firstOf(fields: readonly string[]): string {
  return `{{ ${fields.join(' | default: ')} }}`;
}

/** The fields of a template such as `firstOf` writes. Any other has none. */
export function fieldsTried(template: Json | undefined): string[] {
  const inner = typeof template === 'string' && /^\{\{([^{}]*)\}\}$/.exec(template)?.[1];
  const fields = inner ? inner.split(/\|\s*default:/).map((field) => field.trim()) : [];
  return fields.every((field) => /^[\w.-]+$/.test(field)) ? fields : [];
}
