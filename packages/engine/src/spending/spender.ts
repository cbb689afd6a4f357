import { type RunState, type Step, subFlowsAround } from '@bridle/flow';
import type { RunHeader } from '../journal/journal.ts';
import type { Spender } from './payer.ts';

/** The flows that a step is inside, besides its run's own. Each is named once, however often it has called itself. */
export function subFlowIds({ flowId }: RunHeader, state: RunState, key: string): string[] {
  const ids = subFlowsAround(state, state.steps.get(key) as Step).map(({ id }) => id);
  return ids.filter((id, index) => id !== flowId && ids.indexOf(id) === index);
}

export function spenderOf(header: RunHeader, state: RunState, key: string): Spender {
  const { owner, flowId, keyId, customer } = header;
  const flowIds = subFlowIds(header, state, key);
  if (flowId !== undefined) flowIds.push(flowId);
  return { owner, flowIds, keyId, customer };
}

export function reservationId({ id }: RunHeader, key: string): string {
  return `${id}/${key}`;
}
