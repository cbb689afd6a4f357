import { hasOutput, type RunError, type RunState } from '@bridle/flow';
import { jsonResponse, problemResponse } from '../http/problem.ts';
import { hasWritten } from './run-call.ts';

/** The HTTP status for a run that failed. */
export function failureStatus(state: RunState): number {
  const { error } = state;
  if (error?.code === 'insufficient_credits' || error?.code === 'budget_exceeded') return 402;
  // A 422 invites the caller to mend the input and call again, which would repeat a write.
  return error?.code === 'invalid_input' && !hasWritten(state) ? 422 : 500;
}

/** The answer to a run that has ended. `visible` is what this caller may know of an error. */
export function endedAnswer(
  id: string,
  state: RunState,
  visible: (error: RunError) => RunError,
  headers: Record<string, string>,
): Response {
  if (hasOutput(state)) return jsonResponse(state.output, state.responds, headers);
  if (!state.error)
    return problemResponse(409, { code: 'cancelled', detail: 'The run was cancelled.', run: id }, headers);
  return problemResponse(failureStatus(state), { ...visible(state.error), run: id }, headers);
}
