import type { HttpProblem } from '@bridle/flow/api';

/** An error that the server answered with. Its message names the cause and the remedy. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  /** The id of the run that failed, if one had started. */
  readonly run: string | undefined;
  readonly problem: HttpProblem;

  constructor(problem: HttpProblem) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.run = problem.run;
    this.problem = problem;
  }
}

/** A failure that did not come as an HTTP problem, in the same form as one that did. */
export function apiError(status: number, code: string, detail: string, run?: string): ApiError {
  return new ApiError({ status, title: code, code, detail, run });
}
