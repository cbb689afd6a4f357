import { type FlowEdge, type FlowFile, type FlowNode, Graph, specOf } from '@bridle/flow';
import { isContainer } from '../../../canvas/node-shape.ts';
import { changeConfig } from '../../../flow/draft/edits.ts';

/** A step that has become the last of its container, whose result is still the step before it. */
export interface NewEnding {
  container: string;
  step: string;
}

const wholeValue = (id: string): string => `{{ ${id} }}`;

/** The one step that every pass of a container ends on, if there is such a step. */
function lastStepOf(container: string, graph: Graph): string | undefined {
  const onwards = ({ id }: FlowNode): FlowEdge[] => graph.edgesOutOf(id).filter((edge) => !graph.attaches(edge));
  const steps = graph.childrenOf(container).filter(({ id, kind }) => !graph.isAttached(id) && !specOf(kind)?.isInert);
  const [last, ...others] = steps.filter((step) => onwards(step).length === 0);
  const maySkip = steps.flatMap(onwards).some(({ port }) => port !== undefined);
  return others.length > 0 || maySkip ? undefined : last?.id;
}

/** Makes a step's value the result of each pass. With no step, the container has no result. */
export function withPassResult(flow: FlowFile, container: string, step: string | undefined): FlowFile {
  return changeConfig(flow, container, ({ result: _replaced, ...rest }) =>
    step ? { ...rest, result: wholeValue(step) } : rest,
  );
}

/**
 * Gives a container that has no result its last step's, since it would otherwise collect a list of nulls. A result
 * that names a step inside is never changed, as later nodes may rely on it.
 */
export function fillPassResults(before: FlowFile, after: FlowFile): { flow: FlowFile; endings: NewEnding[] } {
  const containers = after.nodes.filter(isContainer);
  const endings: NewEnding[] = [];
  let flow = after;
  if (containers.length === 0) return { flow, endings };
  const [was, graph] = [new Graph(before), new Graph(after)];
  for (const { id, config } of containers.filter((node) => was.nodes.has(node.id))) {
    const step = lastStepOf(id, graph);
    const named = was.childrenOf(id).find((child) => wholeValue(child.id) === config.result)?.id;
    const isNew = step !== undefined && step !== lastStepOf(id, was);
    const hasLeft = named !== undefined && graph.nodes.get(named)?.parent !== id;
    if (hasLeft || (isNew && config.result === undefined)) flow = withPassResult(flow, id, step);
    else if (isNew && named && named !== step) endings.push({ container: id, step });
  }
  return { flow, endings };
}
