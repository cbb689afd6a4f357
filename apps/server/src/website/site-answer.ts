import type { StreamItem } from '@bridle/engine';
import { answerText, type RunState } from '@bridle/flow';
import type { SiteAnswer, SiteEvent } from '@bridle/flow/api';

const APOLOGY = 'Sorry, this message could not be answered.';

/** All that a browser is told of a run. A flow's own 4xx or 5xx is a failure too, since it often quotes an error. */
export function siteAnswerOf(id: string, { status, output, responds = 200, waitingMessage }: RunState): SiteAnswer {
  if (status === 'running' || status === 'waiting') return { id, status, text: waitingMessage ?? '' };
  const text = status === 'succeeded' && responds < 400 ? answerText(output) : undefined;
  return text === undefined ? { id, status: 'failed', text: APOLOGY } : { id, status: 'answered', text };
}

/** The words of the `answering` agents as they come, held back while a step beside them could still stop the run. */
async function* answerPieces(
  batches: AsyncIterable<StreamItem[]>,
  answering: ReadonlySet<string>,
): AsyncGenerator<string> {
  const beside = new Set<string>();
  let speaker: string | undefined;
  let held = '';
  for await (const batch of batches) {
    for (const { event } of batch) {
      if (event.type === 'run.parked' || event.type === 'run.ended') return;
      if (event.type === 'step.failed' && !event.handled) return;
      if (event.type === 'step.started' && !event.parent && !answering.has(event.key)) beside.add(event.key);
      if (event.type === 'step.succeeded' || event.type === 'step.failed') beside.delete(event.key);
      if (event.type !== 'model.text' || !answering.has(event.node)) continue;
      speaker ??= event.node;
      if (event.node === speaker) held += event.text;
    }
    if (held === '' || beside.size > 0) continue;
    yield held;
    held = '';
  }
}

/** A streamed answer. It ends when the run does, or waits. */
export async function* siteEvents(
  id: string,
  batches: AsyncIterable<StreamItem[]>,
  answering: ReadonlySet<string>,
  rested: () => Promise<RunState>,
): AsyncGenerator<SiteEvent> {
  yield { type: 'started', id };
  let sent = '';
  for await (const text of answerPieces(batches, answering)) {
    sent += text;
    yield { type: 'text', text };
  }
  const answer = siteAnswerOf(id, await rested());
  const rest = answer.status === 'answered' && answer.text.startsWith(sent) && answer.text.slice(sent.length);
  if (rest) yield { type: 'text', text: rest };
  yield { type: 'answer', ...answer };
}
