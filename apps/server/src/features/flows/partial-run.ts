import { BridleError, type FlowFile, Graph, type RunState, reusedStep, type Step } from '@bridle/flow';

/** What runs for the sake of one node, and what of that an earlier run can supply. A pin outranks the earlier value. */
export function partialRun(
  flow: FlowFile,
  nodeId: string,
  earlier: RunState | undefined,
): { focus: string[]; reused: Step[] } {
  const graph = new Graph(flow);
  if (!graph.nodes.has(nodeId)) throw new BridleError('invalid_request', `upTo: There is no node "${nodeId}".`);
  const target = graph.outermostStepOf(nodeId);
  const upstream = [...graph.upstreamOf(target)];
  const reused = upstream.flatMap((id) => {
    const step = graph.nodes.get(id)?.pinned === undefined ? earlier?.steps.get(id) : undefined;
    return step?.status === 'succeeded' || step?.isHandled ? [reusedStep(step)] : [];
  });
  return { focus: [...upstream, target], reused };
}
