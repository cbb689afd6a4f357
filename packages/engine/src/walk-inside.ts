import { BridleError, type JsonObject, type RunError } from '@bridle/flow';
import type { Attempt } from './attempt.ts';
import type { CompiledNode } from './program.ts';
import type { Values } from './run-context.ts';
import type { StepGroup } from './step-group.ts';

/** A failure inside a step, as that step's own. `place` says where it was. */
export function failureInside({ code, detail, node, ...data }: RunError, place: string): BridleError {
  return new BridleError(code, `${place}${node ? `, "${node}"` : ''}: ${detail}`, { data: data as JsonObject });
}

/**
 * Walks nodes inside a step, adding their values to `values`. It gives the failure of one of them, and throws `Parked`
 * or whatever stopped the step.
 */
export async function walkInside(
  attempt: Attempt,
  group: StepGroup,
  nodes: readonly CompiledNode[],
  values: Values,
): Promise<RunError | undefined> {
  const wait = await attempt.run.walk(group, nodes, values);
  attempt.groups.delete(group);
  attempt.signal.throwIfAborted();
  if (group.failure) attempt.run.log.cancelUnfinished(group.keyPrefix);
  else if (wait) throw wait;
  return group.failure;
}
