import { type RunState, statedAnswer, toBridleError } from '@bridle/flow';
import type { SiteAnswer, SiteEvent } from '@bridle/flow/triggers/website';

const APOLOGY = 'Sorry, this message could not be answered.';
/** For a run that succeeded with nothing to show. It may have written, and an apology would invite a repeat. */
const RECEIPT = 'Your message has been received.';

/** All that a browser is told of a run. A flow's own 4xx or 5xx is a failure too, since it often quotes an error. */
export function siteAnswerOf(id: string, { status, output, responds = 200, waitingMessage }: RunState): SiteAnswer {
  if (status === 'running' || status === 'waiting') return { id, status, text: waitingMessage ?? '' };
  if (status !== 'succeeded' || responds >= 400) return { id, status: 'failed', text: APOLOGY };
  const text = statedAnswer(output);
  return { id, status: 'answered', text: text?.trim() ? text : RECEIPT };
}

/** A streamed answer. It ends when the run does, or waits. */
export async function* siteEvents(
  id: string,
  deltas: AsyncIterable<string> | Iterable<string>,
  endedOrParked: () => Promise<RunState>,
): AsyncGenerator<SiteEvent> {
  yield { type: 'started', id };
  try {
    for await (const text of deltas) yield { type: 'text', text };
  } catch (error) {
    // The last event's text replaces the pieces.
    if (toBridleError(error).code !== 'answer_changed') throw error;
  }
  yield { type: 'answer', ...siteAnswerOf(id, await endedOrParked()) };
}
