import type { Program, StreamItem } from '@bridle/engine';
import { answerText, BridleError, type StreamEvent } from '@bridle/flow';

/** Whether any of a flow's answer can be sent before its run ends. If not, watching the run gains nothing. */
export function streamsAnswer({ dialogue }: Program): boolean {
  return dialogue.answeringSteps.size > 0;
}

/** Follows a run's events, and knows how much of its answer has been written. */
class Draft {
  /** Whether the flow has answered with an error status of its own, whose output is no answer. */
  isRefusal = false;
  readonly #answeringSteps: ReadonlySet<string>;
  /** The top-level steps that are under way. */
  readonly #working = new Set<string>();
  #speaker: string | undefined;
  #hasStartedOver = false;
  #length = 0;
  #untaken = '';

  constructor({ dialogue }: Program) {
    this.#answeringSteps = dialogue.answeringSteps;
  }

  hear(event: StreamEvent): void {
    if (event.type === 'step.succeeded' && event.parent === undefined) this.isRefusal ||= (event.responds ?? 0) >= 400;
    if (event.type === 'step.started' && event.parent === undefined) this.#working.add(event.key);
    else if (event.type === 'step.succeeded' || (event.type === 'step.failed' && event.handled))
      this.#working.delete(event.key);
    else if (event.type === 'model.started') this.#hasStartedOver ||= event.key === this.#speaker;
    else if (event.type === 'model.text' && this.#answeringSteps.has(event.key)) {
      this.#speaker ??= event.key;
      // A reader that fell behind has missed some text, and gets the rest at the end.
      if (event.key !== this.#speaker || this.#hasStartedOver || event.upTo - event.text.length !== this.#length)
        return;
      this.#untaken += event.text;
      this.#length = event.upTo;
    }
  }

  /** The new text. It is held back while a step beside its agent, such as a check, could still stop the run. */
  take(): string {
    if (this.#working.values().some((key) => !this.#speaker?.startsWith(`${key}/`))) return '';
    const text = this.#untaken;
    this.#untaken = '';
    return text;
  }
}

/**
 * Turns a run's events into the pieces of its answer's text, until it ends or parks. If it succeeds with a status
 * below 400, they add up to the `answerText` of its output: token by token where the flow's shape makes that certain,
 * and otherwise whole.
 */
export async function* answerDeltas(flow: Program, batches: AsyncIterable<StreamItem[]>): AsyncGenerator<string> {
  const draft = new Draft(flow);
  let sent = '';
  for await (const batch of batches) {
    for (const { event } of batch) draft.hear(event);
    const last = batch.at(-1)?.event;
    if (last?.type === 'run.parked' || (last?.type === 'run.ended' && (last.status !== 'succeeded' || draft.isRefusal)))
      return;
    const text = last?.type === 'run.ended' ? restOf(answerText(last.output ?? null) ?? '', sent) : draft.take();
    sent += text;
    if (text) yield text;
  }
}

function restOf(answer: string, sent: string): string {
  if (answer.startsWith(sent)) return answer.slice(sent.length);
  throw new BridleError('answer_changed', 'The model had to start over, so the text so far is not the run’s answer.');
}
