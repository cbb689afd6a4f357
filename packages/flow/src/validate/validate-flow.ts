import { finalFailure } from '../error.ts';
import type { FlowFile } from '../flow-file.ts';
import type { Json } from '../json/json.ts';
import type { ValidationContext } from '../nodes/node-spec.ts';
import { specOf } from '../nodes/registry.ts';
import { settingLabel } from '../nodes/setting-label.ts';
import { type Pausable, runAtOnce } from '../yielding.ts';
import { edgeProblems } from './edges.ts';
import { Graph } from './graph.ts';
import { nodeIdFault } from './names.ts';
import { nestingFault } from './nesting.ts';
import { type NodePlan, planNode } from './plan-node.ts';
import { describeProblem, type FlowProblem } from './problem.ts';
import { triggerProblems } from './trigger-problems.ts';
import { unreadValues } from './unread-values.ts';

/** Validating and compiling are one pass, so that what passes is what runs. It executes and fetches nothing. */
export interface Validation {
  problems: FlowProblem[];
  graph: Graph;
  plans: Map<string, NodePlan>;
}

function idProblems(flow: FlowFile, graph: Graph): FlowProblem[] {
  return flow.nodes.flatMap((node): FlowProblem[] => {
    const detail = graph.nodes.get(node.id) === node ? nodeIdFault(node.id) : 'Two nodes have this id.';
    return detail ? [{ severity: 'error', code: 'invalid_id', node: node.id, detail }] : [];
  });
}

function placeProblems(flow: FlowFile, graph: Graph): FlowProblem[] {
  return flow.nodes.flatMap((node): FlowProblem[] => {
    const { isEntry, isExit, isInert } = specOf(node.kind) ?? {};
    const isBadPin = node.pinned !== undefined && (isEntry || isExit || isInert);
    const detail = nestingFault(node, graph) ?? (isBadPin && `A ${node.kind} node cannot be pinned.`);
    return detail ? [{ severity: 'error', code: 'invalid_place', node: node.id, detail }] : [];
  });
}

function entryProblems(flow: FlowFile, graph: Graph): FlowProblem[] {
  const [entry, ...others] = flow.nodes.filter((node) => specOf(node.kind)?.isEntry);
  if (!entry) return [{ severity: 'error', code: 'no_start', detail: 'The flow needs a start node.' }];
  if (others.length > 0) {
    return others.map(({ id }) => ({
      severity: 'error',
      code: 'many_starts',
      node: id,
      detail: 'A flow has one start.',
    }));
  }
  const reached = graph.reach(entry.id, 'to').add(entry.id);
  const detail = 'Nothing leads here from the start, so it never runs.';
  return flow.nodes
    .filter(({ id, kind, parent }) => parent === undefined && !reached.has(id) && !specOf(kind)?.isInert)
    .map(({ id }) => ({ severity: 'warning', code: 'unreachable', node: id, detail }));
}

/** Checks the graph, then each node, then what needs every node's plan. A server lets other requests in meanwhile. */
export function* validating(flow: FlowFile, context: ValidationContext): Pausable<Validation> {
  const graph = new Graph(flow);
  const problems = [
    ...idProblems(flow, graph),
    ...placeProblems(flow, graph),
    ...edgeProblems(flow, graph),
    ...entryProblems(flow, graph),
  ];
  const plans = new Map<string, NodePlan>();
  for (const node of graph.nodes.values()) {
    const plan = planNode(node, graph, context, problems);
    if (plan) plans.set(node.id, plan);
    yield;
  }

  // What a faulty node reads is not known.
  const unread = problems.some(({ severity }) => severity === 'error') ? [] : unreadValues(graph, plans);
  const labelled = [...problems, ...triggerProblems(graph, plans, context), ...unread].map((problem) => {
    const { node = '', path } = problem;
    return path?.length ? { ...problem, label: settingLabel(graph.nodes.get(node)?.kind, path) } : problem;
  });
  return { problems: labelled, graph, plans };
}

export function validateFlow(flow: FlowFile, context: ValidationContext): Validation {
  return runAtOnce(validating(flow, context));
}

/** Like `assertNoErrors`, for a flow that is only to run: it may have been stored before some check existed. */
export function assertRunnable(problems: readonly FlowProblem[]): void {
  assertNoErrors(problems.filter(({ stillRuns }) => !stillRuns));
}

/** Throws `invalid_flow`, naming the first few errors and carrying them all, if there is any. */
export function assertNoErrors(problems: readonly FlowProblem[]): void {
  const errors = problems.filter((problem) => problem.severity === 'error');
  if (errors.length === 0) return;
  const more = errors.length > 5 ? ` And ${errors.length - 5} more.` : '';
  throw finalFailure('invalid_flow', errors.slice(0, 5).map(describeProblem).join(' ') + more, {
    problems: errors as Json,
  });
}
