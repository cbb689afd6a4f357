import type { Expectation } from '../bundle.ts';
import { isJsonObject, type Json } from '../json/json.ts';
import { formatPath, type Path, readPath } from '../json/paths.ts';
import { hasOutput, type RunState } from './run-state.ts';

type Call = NonNullable<Expectation['calls']>[number];

const SHOWN_CHARACTERS = 200;

function shown(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

/** Where two values first part, in words. Undefined if they are the same, whatever the order of their keys. */
export function firstDifference(expected: Json | undefined, actual: Json | undefined, path: Path): string | undefined {
  const firstOf = <Key extends string | number>(
    keys: Iterable<Key>,
    at: (value: Json, key: Key) => Json | undefined,
  ): string | undefined => {
    for (const key of keys) {
      const difference = firstDifference(at(expected as Json, key), at(actual as Json, key), [...path, key]);
      if (difference) return difference;
    }
    return undefined;
  };
  if (Array.isArray(expected) && Array.isArray(actual)) {
    return firstOf(
      (expected.length > actual.length ? expected : actual).keys(),
      (list, index) => (list as Json[])[index],
    );
  }
  if (isJsonObject(expected) && isJsonObject(actual)) {
    return firstOf(Object.keys({ ...expected, ...actual }), (object, key) => readPath(object, [key]));
  }
  if (JSON.stringify(expected) === JSON.stringify(actual)) return undefined;
  return `${formatPath(path)} is ${shown(actual)}, not ${shown(expected)}.`;
}

/** The tool calls that a run made, in the order of their places. */
export function callsOf({ steps }: RunState): Call[] {
  return [...steps.values()]
    .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
    .flatMap(({ node, sent, status }) => (sent && status !== 'refused' ? [{ node, arguments: sent.arguments }] : []));
}

/** How calls are told apart. A call meets an expected one that has its key, and that it fits. */
export interface CallMatcher {
  keyOf(call: Call): string;
  fits(expected: Call, made: Call): boolean;
}

/** The HTTP status that a run's flow answered with, if it did. */
export function answeredStatus(run: RunState): number | undefined {
  return hasOutput(run) ? (run.responds ?? 200) : undefined;
}

function unmetCalls(expected: Call[], run: RunState, { keyOf, fits }: CallMatcher): string[] {
  const unmatched = Map.groupBy(callsOf(run), keyOf);
  const missing: Call[] = [];
  for (const call of expected) {
    const alike = unmatched.get(keyOf(call)) ?? [];
    const index = alike.findLastIndex((made) => fits(call, made));
    if (index < 0) missing.push(call);
    else alike.splice(index, 1);
  }
  return [
    ...missing.map((call) => `${call.node} was not called with ${shown(call.arguments)}.`),
    ...[...unmatched.values()].flat().map((call) => `${call.node} was also called with ${shown(call.arguments)}.`),
  ];
}

/** How a run falls short of what is expected of it, a sentence each. */
export function unmetExpectations(expected: Expectation, run: RunState, matcher: CallMatcher): string[] {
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
    ...(calls ? unmetCalls(calls, run, matcher) : []),
  ].filter((difference) => typeof difference === 'string');
}

/** Whether two values are the same as JSON, whatever the order of their keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  return a === b || firstDifference(a as Json, b as Json, []) === undefined;
}
