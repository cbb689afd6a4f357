import { askedIn, asText, isJsonObject, type Json, type RunEvent, type RunState, type WithRepeats } from '@bridle/flow';
import { addSpending } from '../spending/entry-spending.ts';
import { addOutcomes } from './answer-outcomes.ts';
import type { JournalEntry, RunHeader } from './journal.ts';

/** An event with its JSON, which is made once, for the journal and for streams. */
export interface Recorded {
  event: RunEvent;
  /** What `json` holds, in a run with large values. */
  written?: WithRepeats<RunEvent>;
  json: string;
}

const SUMMARY_CHARACTERS = 120;

const credentialName = /token|secret|pass|key|auth|cookie|session/i;

/** Listing this many keys at every commit would be felt. */
const MANY_KEYS = 1000;
const costlyGists = new WeakMap<object, string>();

/** The input's `message`, or else its first text: what a person would know the run by. */
function gist(input: Json): string {
  if (!isJsonObject(input)) return Array.isArray(input) ? `${input.length} items` : asText(input);
  const known = costlyGists.get(input);
  if (known !== undefined) return known;
  const names = Object.keys(input);
  const shown = ['message', ...names].find((name) => typeof input[name] === 'string' && !credentialName.test(name));
  const text = shown === undefined ? names.slice(0, SUMMARY_CHARACTERS).join(', ') : asText(input[shown]);
  if (names.length > MANY_KEYS) costlyGists.set(input, text);
  return text;
}

/** Works out what a run's new events mean for its row, the ledger and the list of approvals. */
export function journalEntry(header: RunHeader, state: RunState, position: number, recorded: Recorded[]): JournalEntry {
  const entry: JournalEntry = {
    header,
    position,
    events: recorded.map(({ json }) => json),
    status: state.status,
    holder: undefined,
    start: state.start,
    end: state.end,
    waited: state.waits.reduce((sum, { start, end = start }) => sum + end - start, 0),
    wakesAt: state.wakesAt,
    credits: state.credits,
    tokens: state.tokens.input + state.tokens.output,
    failedCalls: state.failedCalls,
    responds: state.responds,
    summary: (state.error?.detail ?? gist(state.input)).slice(0, SUMMARY_CHARACTERS).toWellFormed(),
    error: state.error,
    hasJustEnded: false,
    charges: [],
    modelSteps: [],
    asked: [],
    closed: [],
    outcomes: [],
  };
  const nodeOf = (key: string): string => state.steps.get(key)?.node ?? key;
  for (const { event } of recorded) {
    entry.hasJustEnded ||= event.type === 'run.ended';
    addSpending(entry, state, event);
    addOutcomes(entry.outcomes, state, event);
    if (event.type === 'call.asked') {
      entry.asked.push({ ...askedIn(state, event.question), node: nodeOf(event.key), at: event.at });
    } else if (event.type === 'call.decided') {
      entry.closed.push(event);
    } else if (event.type === 'run.ended' || event.type === 'step.cancelled') {
      for (const step of event.type === 'run.ended' ? state.steps.values() : [state.steps.get(event.key)]) {
        for (const question of step?.questions ?? [])
          if (!question.answer) entry.closed.push({ id: question.id, at: event.at });
      }
    }
  }
  return entry;
}
