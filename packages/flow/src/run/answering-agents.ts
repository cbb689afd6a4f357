import type { FlowFile, FlowNode } from '../flow-file.ts';
import { errorPort } from '../nodes/ports.ts';
import { Graph } from '../validate/graph.ts';
import { answerText } from './answer-text.ts';

/** Whether a respond node succeeds with just this agent's text as its answer. */
function answersWith({ kind, config: { value = null, status = 200 } }: FlowNode, agent: string): boolean {
  if (kind !== 'respond' || typeof status !== 'number' || status >= 400) return false;
  const read = /^\{\{\s*([^\s{}|]+)\s*\}\}$/.exec(answerText(value) ?? '')?.[1];
  return read === `${agent}.text` || (read === agent && typeof value === 'string');
}

/**
 * The agents whose words are known to be the answer before they are finished, and so may be shown as they come. One
 * with tools is not among them, since what it says may turn out to lead up to a call; nor is one that a later step
 * could check, change or withhold.
 */
export function answeringAgents(flow: FlowFile): Set<string> {
  const graph = new Graph(flow);
  const isAnswering = ({ id, kind, config }: FlowNode): boolean => {
    if (kind !== 'agent' || config.output !== undefined || config.retry !== undefined) return false;
    const [exit, ...others] = graph.edgesOutOf(id).filter(({ port }) => port !== errorPort.id);
    if (!exit || others.length > 0 || graph.edgesInto(exit.to).length > 1) return false;
    return answersWith(graph.nodes.get(exit.to) as FlowNode, id);
  };
  return new Set(flow.nodes.filter(isAnswering).map(({ id }) => id));
}
