import { BridleError, type Json, type JsonObject, type RunError } from '@bridle/flow';
import type { Attempt } from './attempt.ts';
import type { CompiledNode } from './compile.ts';
import { cancelUnfinished } from './run-step.ts';
import type { StepGroup } from './step-group.ts';
import { Walker } from './walker.ts';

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
  values: Record<string, Json>,
): Promise<RunError | undefined> {
  const wait = await new Walker(group, nodes, values).walk();
  attempt.groups.delete(group);
  attempt.signal.throwIfAborted();
  if (group.failure) cancelUnfinished(attempt.run, group.keyPrefix);
  else if (wait) throw wait;
  return group.failure;
}
