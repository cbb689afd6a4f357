import { asText, builtInCatalog, type FlowNode, faceOf, type RunState, type Step } from '@bridle/flow';
import { MessageSquareText } from 'lucide-react';
import type { ReactNode } from 'react';
import { NodeIcon } from '../canvas/node-icon.tsx';
import { labelOf } from '../canvas/node-shape.ts';
import { useToolIcon } from '../tools/tool-icon.ts';
import { ownId } from './levels/ran-flows.ts';
import { calledName, modelStepNumber, reachedItsTool } from './steps.ts';

/** A run, with the nodes of the flow that it ran, by id. */
export interface InspectedRun {
  run: RunState;
  nodes: ReadonlyMap<string, FlowNode>;
}

type StepProps = InspectedRun & { step: Step };

/** A node's icon. */
export function IconOfNode({ node }: { node: FlowNode | undefined }): ReactNode {
  const toolIcon = useToolIcon(asText(node?.config.tool));
  return <NodeIcon name={node && node.kind !== 'tool' ? faceOf(node, builtInCatalog).icon : toolIcon} />;
}

/** A step's icon. */
export function StepIcon({ run, nodes, step }: StepProps): ReactNode {
  if (step.type === 'model') return <MessageSquareText className="text-text-3" />;
  return <IconOfNode node={reachedItsTool(run, step) ? nodes.get(step.node) : undefined} />;
}

/** What a step is called: its node's name, its number within the agent, or the name that the model called. */
export function StepName({ run, nodes, step }: StepProps): ReactNode {
  if (step.type === 'model') return <span className="truncate">Model step {modelStepNumber(step)}</span>;
  const node = nodes.get(step.node);
  const id = ownId(step.node);
  const label = step.type === 'node' && node ? labelOf(node) : id;
  if (label !== id) return <span className="truncate">{label}</span>;
  return <code className="truncate">{step.type === 'call' ? calledName(run, step) : id}</code>;
}
