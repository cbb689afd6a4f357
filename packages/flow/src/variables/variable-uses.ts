import type { Dependencies } from '../bundle.ts';
import type { FlowFile, FlowNode } from '../flow-file.ts';
import { stringsIn } from '../strings-in.ts';
import type { Reference } from '../templates/expressions.ts';
import { compileTemplate, TemplateSyntaxError } from '../templates/template.ts';
import { builtInCatalog } from '../tools/built-ins.ts';
import { Graph } from '../validate/graph.ts';
import { planNode } from '../validate/plan-node.ts';
import { originVariableOf } from './tool-origins.ts';
import { VARIABLES } from './variables.ts';

function readsOfText(text: string): Reference[] {
  try {
    return compileTemplate(text, [])
      .references()
      .map(({ reference }) => reference);
  } catch (error) {
    // A draft may hold a template that is half written.
    if (error instanceof TemplateSyntaxError) return [];
    throw error;
  }
}

/** A tool's parameters are read without the tool, which may not be at hand. */
function readsOf(node: FlowNode, graph: Graph): Reference[] {
  if (node.kind === 'tool') return [...stringsIn(node.config.with ?? null)].flatMap(([, text]) => readsOfText(text));
  return planNode(node, graph, { tools: builtInCatalog }, [])?.reads ?? [];
}

/** The variables that one flow's own templates read. */
export function variablesReadBy(flow: FlowFile): string[] {
  if (flow.nodes.some(({ id }) => id === VARIABLES)) return [];
  const readers = flow.nodes.filter(({ config }) => JSON.stringify(config).includes(VARIABLES));
  if (readers.length === 0) return [];
  const graph = new Graph(flow);
  const reads = readers.flatMap((node) => readsOf(node, graph));
  return [...new Set(reads.flatMap(([root, name]) => (root === VARIABLES && typeof name === 'string' ? name : [])))];
}

/** The variables that a flow, its sub-flows and their tools use, in the order of the alphabet. */
export function variablesUsedBy(flow: FlowFile, { tools, flows }: Pick<Dependencies, 'tools' | 'flows'>): string[] {
  const read = [flow, ...Object.values(flows)].flatMap(variablesReadBy);
  const origins = Object.values(tools).flatMap(({ definition }) => originVariableOf(definition) ?? []);
  return [...new Set([...read, ...origins])].sort();
}
