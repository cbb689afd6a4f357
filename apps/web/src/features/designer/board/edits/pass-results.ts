import { errorPort, type FlowEdge, type FlowFile, Graph, portOf, portsOf, specOf } from '@bridle/flow';
import { isContainer } from '../../../canvas/node-shape.ts';
import { changeConfig } from '../../../flow/draft/edits.ts';
import { fieldsTried, firstOf, handsOn, latestFirst, NOTHING, passesOn, sourcesAlong } from './sources.ts';

/** A step that has become the last of its container, whose result is still a step before it. */
export interface NewEnding {
  container: string;
  step: string;
  /** All that a pass may end on. */
  sources: string[];
}

/** The steps of which a pass ends on one. There are none if it ends on several at once. */
function endingsOf(container: string, graph: Graph): string[] {
  const steps = graph.childrenOf(container).filter(({ id, kind }) => !graph.isAttached(id) && !specOf(kind)?.isInert);
  const exits: Omit<FlowEdge, 'to'>[] = [];
  let isParallel = steps.filter(({ id }) => graph.edgesInto(id).length === 0).length > 1;
  for (const step of steps) {
    for (const { id: port } of portsOf(step).filter(({ attaches }) => !attaches)) {
      const { length } = graph.edgesOutOf(step.id).filter((edge) => portOf(edge) === port);
      isParallel ||= length > 1;
      if (length === 0 && port !== errorPort.id) exits.push({ from: step.id, port });
    }
  }
  const sources = sourcesAlong(exits, graph);
  const isUnclear = isParallel && exits.length > 1;
  return isUnclear || sources.every((source) => source === NOTHING) ? [] : latestFirst(sources, graph);
}

/** Makes whichever of these steps ran the result of each pass. With none, the container has no result. */
export function withPassResult(flow: FlowFile, container: string, sources: readonly string[]): FlowFile {
  return changeConfig(flow, container, ({ result: _replaced, ...rest }) =>
    sources.length > 0 ? { ...rest, result: firstOf(sources) } : rest,
  );
}

/**
 * Whether a step may join a container's result unasked. Later nodes may rely on what the result names, so a step that
 * follows one of those is only offered, unless it is a Set on one of several paths.
 */
function joinsResult(step: string, named: string[], sources: string[], was: Graph, graph: Graph): boolean {
  const isNewlyWired = JSON.stringify(was.edgesInto(step)) !== JSON.stringify(graph.edgesInto(step));
  const follows = named.some((earlier) => graph.isUpstream(earlier, step));
  return isNewlyWired && (!follows || (sources.length > 1 && passesOn(graph.nodes.get(step))));
}

/** Keeps each container's result on the steps that its passes end on. A result that was written by hand stays. */
export function fillPassResults(before: FlowFile, after: FlowFile): { flow: FlowFile; endings: NewEnding[] } {
  const containers = after.nodes.filter(isContainer);
  const endings: NewEnding[] = [];
  let flow = after;
  if (containers.length === 0) return { flow, endings };
  const [was, graph] = [new Graph(before), new Graph(after)];
  for (const { id, config } of containers.filter((node) => was.nodes.has(node.id))) {
    const tried = fieldsTried(config.result).filter((source) => source !== NOTHING);
    const namesSteps = tried.length > 0 && tried.every((step) => was.nodes.get(step)?.parent === id);
    if (config.result !== undefined && !namesSteps) continue;
    const sources = endingsOf(id, graph);
    const hasLeft = tried.some((step) => graph.nodes.get(step)?.parent !== id);
    if (!hasLeft && (sources.length === 0 || sources.join() === endingsOf(id, was).join())) continue;

    const named = tried.filter((step) => !handsOn(graph.nodes.get(step)));
    const others = sources.filter((step) => step !== NOTHING && !named.includes(step));
    const step = others.find((other) => !joinsResult(other, named, sources, was, graph));
    if (hasLeft || named.length === 0 || step === undefined) flow = withPassResult(flow, id, sources);
    else endings.push({ container: id, step, sources });
  }
  return { flow, endings };
}
