import type { NodeKind, PlanOf } from '@bridle/flow';
import { agent } from './agent/agent.ts';
import { approval } from './approval.ts';
import { branch } from './branch.ts';
import { code } from './code.ts';
import { each } from './each.ts';
import { list } from './list.ts';
import type { NodeBehaviour } from './node-behaviour.ts';
import { repeat } from './repeat.ts';
import { respond } from './respond.ts';
import { set } from './set.ts';
import { start } from './start.ts';
import { subFlow } from './sub-flow.ts';
import { tool } from './tool.ts';

/** One behaviour for each kind that `flow` has a spec for, and that runs. */
const nodeBehaviours: { [Kind in Exclude<NodeKind, 'note'>]: NodeBehaviour<PlanOf<Kind>> } = {
  start,
  agent,
  set,
  code,
  list,
  branch,
  each,
  repeat,
  flow: subFlow,
  approval,
  respond,
  tool,
};

export function behaviourOf(kind: string): NodeBehaviour<unknown> {
  return nodeBehaviours[kind as keyof typeof nodeBehaviours] as NodeBehaviour<unknown>;
}
