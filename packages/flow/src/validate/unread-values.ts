import type { FlowNode } from '../flow-file.ts';
import { errorPort } from '../nodes/ports.ts';
import { type PlanOf, specOf } from '../nodes/registry.ts';
import type { Graph } from './graph.ts';
import type { NodePlan } from './plan-node.ts';
import type { FlowProblem } from './problem.ts';

type Plans = ReadonlyMap<string, NodePlan>;

/** Whether a call may write, or waits for a person or a time. */
function toolActs({ spec, config, effect, approval, openPaths }: PlanOf<'tool'>): boolean {
  const mayChooseMethod = openPaths.some(([name]) => name === 'method');
  const writes = (effect ?? (mayChooseMethod ? 'write' : spec.effect?.(config.with))) === 'write';
  return writes || approval === 'always' || spec.resultFields?.length === 0;
}

/** Whether a node, or one that runs within it, does more than make a value. A sub-flow may do anything. */
function acts(node: FlowNode, graph: Graph, plans: Plans): boolean {
  const within = new Set([node]);
  for (const { id, kind } of within) {
    if (kind === 'flow' || kind === 'approval') return true;
    if (kind === 'tool' && toolActs(plans.get(id)?.plan as PlanOf<'tool'>)) return true;
    for (const inner of [...graph.childrenOf(id), ...graph.calleesOf(id)]) within.add(inner);
  }
  return false;
}

/** The nodes whose value some template reads. What a container's own nodes read under its id is the pass. */
function readNodes(graph: Graph, plans: Plans): Set<unknown> {
  const read = new Set<unknown>();
  for (const [reader, { reads }] of plans) {
    const around = [reader, ...graph.ancestorsOf(reader)];
    for (const [root] of reads) if (!around.includes(String(root))) read.add(root);
  }
  return read;
}

/** Warns of the steps that only make a value, which nothing reads. It takes a flow that has no errors. */
export function unreadValues(graph: Graph, plans: Plans): FlowProblem[] {
  const reached = graph.reach(graph.entry?.id ?? '', 'to');
  const steps = [...graph.nodes.values()].filter(({ id }) => reached.has(graph.outermostStepOf(id)));
  // Until a flow answers, its last step is always unread.
  if (!steps.some(({ kind }) => specOf(kind)?.isExit)) return [];
  const read = readNodes(graph, plans);
  const isUnread = (node: FlowNode): boolean => {
    const { id, kind } = node;
    const { isExit, isInert } = specOf(kind) ?? {};
    const picksPath = kind === 'branch' || graph.edgesOutOf(id).some(({ port }) => port === errorPort.id);
    return !(read.has(id) || isExit || isInert || picksPath || graph.isAttached(id) || acts(node, graph, plans));
  };
  return steps.filter(isUnread).map(({ id, parent }) => ({
    severity: 'warning',
    code: 'unread_value',
    node: id,
    detail: `Nothing reads this step’s value. Use {{ ${id} }} in ${parent ? `the result of "${parent}"` : 'the answer'} or in a later step.`,
  }));
}
