import type { MiddlewareHandler } from 'hono';
import { jsonResponse } from '../../platform/http/problem.ts';
import type { RunProblem } from './outcome.ts';

const types: Record<number, string> = {
  401: 'authentication_error',
  402: 'insufficient_quota',
  403: 'permission_error',
  424: 'server_error',
  429: 'rate_limit_error',
};

/** A problem as the body of an error of OpenAI's. */
export function openAiError({ status, code, detail, run }: RunProblem): object {
  const type = types[status] ?? (status >= 500 ? 'server_error' : 'invalid_request_error');
  const isOfModel = !run && (code === 'not_found' || code === 'not_published') && /flow "/.test(detail);
  return {
    error: {
      message: detail,
      type,
      param: isOfModel ? 'model' : null,
      code: isOfModel ? 'model_not_found' : code,
      run,
    },
  };
}

/** Gives every failure under `/v1` OpenAI's form, and lets a client try again only if that repeats no run. */
export const withOpenAiErrors: MiddlewareHandler = async (context, next) => {
  await next();
  if (context.res.headers.get('content-type') !== 'application/problem+json') return;
  const problem = (await context.res.json()) as RunProblem;
  const { status, run, code } = problem;
  // Only a run with an idempotency key gets a 503 for its first commit. Any other gets a 424.
  const mayRetry = (!run || code === 'storage_unavailable') && (status === 429 || status === 503);
  context.res = jsonResponse(openAiError(problem), status === 422 ? 400 : status, {
    'x-should-retry': String(mayRetry),
  });
};
