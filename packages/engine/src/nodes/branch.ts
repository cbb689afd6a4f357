import { elsePort, type PlanOf } from '@bridle/flow';
import type { NodeBehaviour } from './node-behaviour.ts';

export const branch: NodeBehaviour<PlanOf<'branch'>> = {
  evaluate({ cases }, scope) {
    const port = cases.find(({ when }) => when.fill(scope))?.port ?? elsePort.id;
    return { value: { port }, port };
  },
};
