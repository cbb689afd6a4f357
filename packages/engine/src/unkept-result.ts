import type { BridleError, RunError, Step } from '@bridle/flow';
import type { Attempt } from './attempt.ts';

/** Whether the journal refused an event for its size. */
export function cannotBeKept({ code }: BridleError): boolean {
  return code === 'value_too_large' || code === 'run_too_large';
}

/** Whether a tool carried out its write, and failed only by what it gave back. A step around it fails by the same code. */
export function wroteWithUnfitResult({ isWriting, replyStatus = 0 }: Attempt, { code }: BridleError): boolean {
  if (!isWriting) return false;
  if (code === 'reply_too_large') return replyStatus >= 200 && replyStatus < 300;
  return code === 'result_too_large' || code === 'invalid_result';
}

/** Whether a step has sent a write, or has one inside it that was carried out. */
export function hasWritten({ run, state, isWriting, hasOpenedGroup }: Attempt): boolean {
  const isWriteInside = ({ key, sent, status }: Step): boolean =>
    sent?.effect === 'write' && status === 'succeeded' && key.startsWith(`${state.key}/`);
  return isWriting || (hasOpenedGroup && run.log.state.steps.values().some(isWriteInside));
}

/** What stops a run after a write whose result cannot be kept. As a failure, the write would be reported and sent again. */
export function unkeptResult(node: string, { code, message }: BridleError): RunError {
  const detail = `${message} "${node}" was carried out, but its result is not kept. A retry goes on with null in its place.`;
  return { code, detail, node };
}
