import type { NodeKind, PlanOf } from '@bridle/flow';
import { agent } from './agent/agent.ts';
import { approval } from './approval.ts';
import { branch } from './branch.ts';
import type { NodeBehaviour } from './node-behaviour.ts';
import { respond } from './respond.ts';
import { set } from './set.ts';
import { start } from './start.ts';
import { tool } from './tool.ts';

/** One behaviour for each kind that `flow` has a spec for. */
export const nodeBehaviours: { [Kind in NodeKind]: NodeBehaviour<PlanOf<Kind>> } = {
  start,
  agent,
  set,
  branch,
  approval,
  respond,
  tool,
};
