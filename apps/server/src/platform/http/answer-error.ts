import { toBridleError } from '@bridle/flow';
import type { Services } from '../services.ts';
import { expectedProblem, problemResponse } from './problem.ts';

/** The answer to whatever a route threw. A fault of Bridle's own is logged, and its cause is not shown. */
export function answerError(services: Services, error: unknown): Response {
  const known = toBridleError(error);
  if (known.code === 'storage_unavailable') services.onError(error);
  const problem = expectedProblem(known);
  if (problem) return problem;
  services.onError(error);
  return problemResponse(500, { code: 'internal', detail: 'Bridle failed. The server’s log has the cause.' });
}
