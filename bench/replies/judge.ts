import { isDeepStrictEqual } from 'node:util';
import type { Meaning, Recording } from './recording.ts';

export const LATER_ANSWER = '{"later":true}';
export const FIRST_QUESTION = 'The first question';

/** What an agent did when its model gave a recorded reply, and then `LATER_ANSWER` to whatever followed. */
export interface Observed {
  hasSchema: boolean;
  output?: { text: string; data: unknown; truncated: boolean };
  error?: { code: string; detail: string };
  /** The first step's text as a watcher got it, if the run was watched. */
  streamed?: string;
  usage?: { input?: number; output?: number };
  calls: Meaning['calls'];
  /** The bodies that the model was sent in this turn, and in the conversation's next. */
  requests: string[];
  nextRequest?: string;
  isNextAnswered: boolean;
}

/** The JSON object that a text is or, in one fence, holds. */
export function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(/```(?:json)?(.*)```/s.exec(text)?.[1] ?? text);
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const opening = (text: string): string => text.trim().slice(0, 60);

function expectedCode(
  { status }: Recording,
  { end, cause = '', text }: Meaning,
  hasSchema: boolean,
): string | undefined {
  if (end === 'error') return status === 404 || /does not exist/.test(cause) ? 'model_not_found' : 'model_rejected';
  if (end === 'cap') return text && !hasSchema ? undefined : 'token_cap';
  const codes = { filter: 'model_refused', unfinished: 'model_unfinished', foreign: 'model_bad_reply' };
  return codes[end as keyof typeof codes];
}

/** Whether a request has what the vendor would refuse. */
function isRefused({ protocol, host }: Recording, { owed }: Meaning, request: string): boolean {
  const { messages = [], input = [] } = JSON.parse(request) as Record<string, Record<string, unknown>[]>;
  if (protocol === 'responses')
    return input.some((item) => item.type === 'reasoning' && !item.encrypted_content && !item.content);
  if (protocol !== 'chat') return false;
  const replies = messages.filter(({ role }) => role === 'assistant');
  if (host === 'api.deepseek.com') return replies.some((reply) => typeof reply.reasoning_content !== 'string');
  const given = owed.map(([field]) => field);
  return replies.some((reply) =>
    ['reasoning', 'reasoning_content'].some((field) => field in reply && !given.includes(field)),
  );
}

function* answerFaults(meaning: Meaning, { output, hasSchema, requests }: Observed): Generator<string> {
  const data = hasSchema ? objectIn(meaning.text) : undefined;
  const goesOn = meaning.calls.length > 0 || meaning.end === 'rejected call' || (hasSchema && !data);
  if (requests.length !== (goesOn ? 2 : 1)) yield 'steps';
  const isRight =
    data && !goesOn
      ? isDeepStrictEqual(output?.data, data)
      : output?.text.trim() === (goesOn ? LATER_ANSWER : meaning.text.trim());
  if (!isRight || output?.truncated !== (meaning.end === 'cap')) yield 'answer';
}

function* returnFaults(
  recording: Recording,
  meaning: Meaning,
  { requests, nextRequest = '{}', isNextAnswered }: Observed,
): Generator<string> {
  const { calls, owed, end, cause = '', text } = meaning;
  const [, second] = requests;
  if (second && (end === 'good' || end === 'rejected call')) {
    const wanted = [
      ...owed.map(([field, value]) => `"${field}":"${inJson(value)}"`),
      ...calls.map((_, index) => `receipt-${index}`),
    ];
    const isTold = end === 'good' || second.includes(opening(cause));
    // Reasoning is owed with results. An answer that is sent back for its schema needs none.
    const lacks = calls.length > 0 && wanted.some((part) => !second.includes(part));
    if (!isTold || lacks || isRefused(recording, meaning, second)) yield 'step two';
  }
  const remembered = [
    FIRST_QUESTION,
    ...(calls.length ? ['receipt-0'] : []),
    ...(second ? [] : [inJson(opening(text).slice(0, 20))]),
  ];
  const forgets = end === 'good' && remembered.some((part) => !nextRequest.includes(part));
  // The instructions differ in each turn, so Claude would refuse its own thinking.
  const isStale =
    /claude|anthropic/.test(recording.model) &&
    owed.some(([field, value]) => /signature|data/.test(field) && nextRequest.includes(value));
  if (
    !isNextAnswered ||
    forgets ||
    isStale ||
    nextRequest.includes('<think>') ||
    isRefused(recording, meaning, nextRequest)
  )
    yield 'next turn';
}

/** The ways in which an agent was wrong about a reply. */
export function* faultsOf(recording: Recording, meaning: Meaning, observed: Observed): Generator<string> {
  const { error, output, streamed, usage, calls } = observed;
  const code = expectedCode(recording, meaning, observed.hasSchema);
  if (error?.code !== code) yield 'outcome';
  else if (code && !error?.detail.includes(opening(meaning.cause ?? '').replace(/\.$/, ''))) yield 'cause';
  else if (!code) yield* answerFaults(meaning, observed);

  const sorted = (list: Meaning['calls']): Meaning['calls'] => list.toSorted((a, b) => a.name.localeCompare(b.name));
  if (!isDeepStrictEqual(sorted(calls), sorted(meaning.end === 'good' ? meaning.calls : []))) yield 'calls';
  const shown = `${output?.text}${streamed}`;
  if (meaning.hidden.some((thought) => thought.length > 20 && shown.includes(opening(thought)))) yield 'leak';
  if (streamed !== undefined && meaning.end === 'good' && streamed.trim() !== meaning.text.trim()) yield 'stream';
  const isCounted = ['good', 'cap', 'filter'].includes(meaning.end);
  if (isCounted && ((usage?.input ?? 0) !== meaning.input || (usage?.output ?? 0) !== meaning.output)) yield 'usage';
  yield* returnFaults(recording, meaning, observed);
}
