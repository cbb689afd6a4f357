import { type FlowFile, isSameJson } from '@bridle/flow';
import { mergeFlows } from './merge.ts';

/**
 * The draft to merge from, when saves were sent on top of `base` and got no answer. If `stored` holds all that one of
 * them changed, it is that one, or else its new nodes would count as new on both sides.
 */
export function commonBase(base: FlowFile, unanswered: readonly FlowFile[], stored: FlowFile): FlowFile {
  function isHeld(sent: FlowFile): boolean {
    const { flow, clashes } = mergeFlows(base, stored, sent, 'mine');
    return clashes.length === 0 && isSameJson(flow, stored);
  }
  return unanswered.find((sent) => isSameJson(sent, stored)) ?? unanswered.find(isHeld) ?? base;
}
