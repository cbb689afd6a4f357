import type { Program, StreamItem } from '@bridle/engine';
import { answerText, BridleError } from '@bridle/flow';

/** Whether any of a flow's answer can be sent before its run ends. If not, watching the run gains nothing. */
export function streamsAnswer({ dialogue }: Program): boolean {
  return dialogue.answeringSteps.size > 0;
}

/**
 * Turns a run's events into the pieces of its answer's text, until it ends or parks. If it succeeds, they add up to
 * the `answerText` of its output: token by token where the flow's shape makes that certain, and otherwise whole.
 */
export async function* answerDeltas(
  { dialogue }: Program,
  batches: AsyncIterable<StreamItem[]>,
): AsyncGenerator<string> {
  let speaker: string | undefined;
  let hasStartedOver = false;
  let sent = '';
  for await (const batch of batches) {
    let delta = '';
    for (const { event } of batch) {
      if (event.type === 'model.started') hasStartedOver ||= event.key === speaker;
      else if (event.type === 'model.text' && dialogue.answeringSteps.has(event.key)) {
        speaker ??= event.key;
        // A reader that fell behind has missed some text, and gets the rest at the end.
        const isNext = event.upTo - event.text.length === sent.length + delta.length;
        if (event.key === speaker && isNext && !hasStartedOver) delta += event.text;
      }
    }
    sent += delta;
    if (delta) yield delta;
    const last = batch.at(-1)?.event;
    if (last?.type === 'run.parked') return;
    if (last?.type !== 'run.ended' || last.status !== 'succeeded') continue;
    const whole = answerText(last.output ?? null) ?? '';
    if (!whole.startsWith(sent))
      throw new BridleError(
        'answer_changed',
        'The model had to start over, so the text so far is not the run’s answer.',
      );
    if (whole !== sent) yield whole.slice(sent.length);
  }
}
