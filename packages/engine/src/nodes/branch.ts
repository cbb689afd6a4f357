import { elsePort, type PlanOf } from '@bridle/flow';
import type { NodeBehaviour } from './node-behaviour.ts';

export const branch: NodeBehaviour<PlanOf<'branch'>> = {
  evaluate({ cases }, scope) {
    // The conditions share one template's limits, since nothing else runs between them.
    const allowance = { characters: 0 };
    const port = cases.find(({ when }) => when.fill(scope, allowance))?.port ?? elsePort.id;
    return { value: { port }, port };
  },
};
