import { type BridleError, finalFailure, limits, type RepeatFinder, type RunEvent } from '@bridle/flow';
import type { Recorded } from './journal-entry.ts';

function tooLarge(): BridleError {
  const detail = `The value is larger than the limit of ${limits.valueCharacters} characters, or nested too deeply.`;
  return finalFailure('value_too_large', detail);
}

function withinBounds<Given, Result>(work: (given: Given) => Result, given: Given): Result {
  try {
    return work(given);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : error;
  }
}

export function serialise(event: RunEvent): string {
  const json = withinBounds<RunEvent, string>(JSON.stringify, event);
  if (json.length > limits.valueCharacters) throw tooLarge();
  return json;
}

/** An event without the large values that its run has recorded already. `whole` is its JSON, if that has been made. */
export function withoutRepeats(
  finder: RepeatFinder,
  event: RunEvent,
  id: number,
  whole: string | undefined,
): Recorded & { keep(): void } {
  const { written, savedCharacters, keep } = withinBounds((given) => finder.find(given, [id]), event);
  const json = written === event && whole ? whole : serialise(written);
  // A caller or a tool may yet be sent it whole.
  if (json.length + savedCharacters > limits.valueCharacters) throw tooLarge();
  return { event, written, json, keep };
}
