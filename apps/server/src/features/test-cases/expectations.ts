import { callKey, fitsCall } from '@bridle/engine';
import {
  briefJson,
  type Expectation,
  type ExpectedCall,
  firstDifference,
  hasOutput,
  type RunState,
} from '@bridle/flow';

/** The tool calls that a run made, in the order of their places. */
export function callsOf({ steps }: RunState): ExpectedCall[] {
  return [...steps.values()]
    .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
    .flatMap(({ node, sent, status }) => (sent && status !== 'refused' ? [{ node, arguments: sent.arguments }] : []));
}

/** The HTTP status that a run's flow answered with, if it did. */
export function answeredStatus(run: RunState): number | undefined {
  return hasOutput(run) ? (run.responds ?? 200) : undefined;
}

function unmetCalls(expected: ExpectedCall[], run: RunState): string[] {
  const unmatched = Map.groupBy(callsOf(run), callKey);
  const missing: ExpectedCall[] = [];
  for (const call of expected) {
    const alike = unmatched.get(callKey(call)) ?? [];
    const index = alike.findLastIndex((made) => fitsCall(call, made));
    if (index < 0) missing.push(call);
    else alike.splice(index, 1);
  }
  return [
    ...missing.map((call) => `${call.node} was not called with ${briefJson(call.arguments)}.`),
    ...[...unmatched.values()].flat().map((call) => `${call.node} was also called with ${briefJson(call.arguments)}.`),
  ];
}

/** How a run falls short of what is expected of it, a sentence each. */
export function unmetExpectations(expected: Expectation, run: RunState): string[] {
  const { status, responds, error, output, calls } = expected;
  if (run.error?.code === 'diverged') return [run.error.detail];
  // In version 0.1.0 a run that answered 500 or more had succeeded, and the test cases kept from such runs say so.
  const isKeptAnswer = hasOutput(run) && status === 'succeeded' && output !== undefined && responds === undefined;
  if (run.status !== status && !isKeptAnswer)
    return [`The run ${run.status}, and should have ${status}. ${run.error?.detail ?? ''}`.trim()];
  return [
    responds !== undefined && firstDifference(responds, answeredStatus(run), ['status']),
    error !== undefined && firstDifference(error, run.error?.code, ['error']),
    output !== undefined && firstDifference(output, run.output, ['output']),
    ...(calls ? unmetCalls(calls, run) : []),
  ].filter((difference) => typeof difference === 'string');
}
