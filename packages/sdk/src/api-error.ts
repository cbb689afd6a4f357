import type { HttpProblem } from '@bridle/api';
import { ERROR_RESPONSE, type Json } from '@bridle/flow';

/** An error that the server answered with. Its message names the cause and the remedy. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  /** The id of the run that failed, if one had started. */
  readonly run: string | undefined;
  /** With the code `error_response`, the body that the flow answered with. */
  readonly output: Json | undefined;
  readonly problem: HttpProblem;

  constructor(problem: HttpProblem, output?: Json) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.run = problem.run;
    this.output = output;
    this.problem = problem;
  }
}

/** A run that failed because its flow answered with this status, of 500 or more. */
export function errorResponse(status: number, output: Json, run: string): ApiError {
  const detail = `The flow answered ${status}.`;
  return new ApiError({ status, title: 'The run failed', code: ERROR_RESPONSE, detail, run }, output);
}

/** A failure that did not come as an HTTP problem, in the same form as one that did. */
export function apiError(status: number, code: string, detail: string, run?: string): ApiError {
  return new ApiError({ status, title: code, code, detail, run });
}
