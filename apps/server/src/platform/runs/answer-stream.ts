import { type Program, type StreamItem, wholeEvents } from '@bridle/engine';
import {
  answerText,
  BridleError,
  type ModelReply,
  type RunState,
  replyText,
  type Step,
  type StreamEvent,
  statedAnswer,
  type TextEvent,
} from '@bridle/flow';

/** A key's holder also gets what the answering agent says before its calls. That may quote tools, so no visitor does. */
type Audience = 'key' | 'visitor';

/** Whether any of a flow's answer can be sent to a key's holder before its run ends. */
export function streamsAnswer({ dialogue }: Program): boolean {
  return dialogue.answeringAgents.size > 0;
}

/** Texts as one message, apart by blank lines. */
export function asMessage(texts: string[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function isRemark({ parts }: ModelReply): boolean {
  return parts.some(({ type }) => type === 'call');
}

/** What the answering agent has said before its calls, unless a step beside it could still stop the run. */
export function remarksIn({ dialogue }: Program, { steps, status }: RunState): string[] {
  const all = [...steps.values()];
  const speaker = all.find(({ key }) => dialogue.answeringAgents.has(key));
  const isOver = (step: Step): boolean => ['succeeded', 'failed', 'skipped'].includes(step.status);
  const isHeld =
    status === 'waiting' && all.some((step) => step.parent === undefined && step !== speaker && !isOver(step));
  if (!speaker || isHeld) return [];
  return all.flatMap(({ parent, reply }) =>
    parent === speaker.key && reply && isRemark(reply) ? replyText(reply) : [],
  );
}

/** Follows a run's events, and knows how much of its answer has been written. */
class Draft {
  /** Whether the flow has answered with an error status of its own, whose output is no answer. */
  isRefusal = false;
  readonly remarks: string[] = [];
  readonly #dialogue: Program['dialogue'];
  readonly #audience: Audience;
  /** The top-level steps that are under way. */
  readonly #working = new Set<string>();
  /** The first answering agent to start, and its latest model step with that one's text so far. */
  #speaker: string | undefined;
  #step: string | undefined;
  #text = '';
  /** Its model has started over, or another step has answered. */
  #isSilenced = false;
  #untaken = '';

  constructor({ dialogue }: Program, audience: Audience) {
    this.#dialogue = dialogue;
    this.#audience = audience;
  }

  hear(event: StreamEvent): void {
    if (event.type === 'step.succeeded' && event.parent === undefined && event.responds !== undefined) {
      this.isRefusal ||= event.responds >= 400;
      this.#isSilenced = true;
    }
    if (event.type === 'step.started' && event.parent === undefined) {
      this.#working.add(event.key);
      if (this.#dialogue.answeringAgents.has(event.key)) this.#speaker ??= event.key;
    } else if (event.type === 'step.succeeded' || (event.type === 'step.failed' && event.handled))
      this.#working.delete(event.key);
    else if (event.type === 'model.started' && this.#speaker !== undefined && event.parent === this.#speaker) {
      this.#isSilenced ||= event.key === this.#step && this.#text !== '';
      this.#step = event.key;
      this.#text = '';
    } else if (event.type === 'model.text' && event.key === this.#step) this.#hearText(event);
    else if (event.type === 'model.answered' && event.key === this.#step) this.#hearReply(event.reply);
  }

  /** The new text. It is held back while a step beside its agent, such as a check, could still stop the run. */
  take(): string {
    if (this.#isSilenced || this.#working.values().some((key) => key !== this.#speaker)) return '';
    const text = this.#untaken;
    this.#untaken = '';
    return text;
  }

  #hearText({ key, text, upTo }: TextEvent): void {
    if (this.#audience === 'visitor' && !this.#dialogue.answeringSteps.has(key)) return;
    // A reader that fell behind has missed some text, and gets the rest once the step is over.
    if (upTo - text.length === this.#text.length) this.#write(text);
  }

  #hearReply(reply: ModelReply): void {
    if (this.#audience === 'visitor' || !isRemark(reply)) return;
    const remark = replyText(reply);
    this.#isSilenced ||= !remark.startsWith(this.#text);
    this.#write(remark.slice(this.#text.length));
    if (remark) this.remarks.push(remark);
  }

  #write(text: string): void {
    if (text && !this.#text && this.remarks.length > 0) this.#untaken += '\n\n';
    this.#text += text;
    this.#untaken += text;
  }
}

/**
 * Turns a run's events into the pieces of its message, until it ends or parks. If it succeeds with a status below 400,
 * they add up to its answer's text, after any remarks: token by token where the flow's shape makes that certain, and
 * otherwise whole.
 */
export async function* answerDeltas(
  flow: Program,
  batches: AsyncIterable<StreamItem[]>,
  audience: Audience,
): AsyncGenerator<string> {
  const draft = new Draft(flow, audience);
  const answerIn = audience === 'key' ? answerText : statedAnswer;
  let sent = '';
  for await (const batch of wholeEvents(batches)) {
    for (const event of batch) draft.hear(event);
    const last = batch.at(-1);
    if (last?.type === 'run.parked' || (last?.type === 'run.ended' && (last.status !== 'succeeded' || draft.isRefusal)))
      return;
    const text =
      last?.type === 'run.ended'
        ? restOf(asMessage([...draft.remarks, answerIn(last.output ?? null) ?? '']), sent)
        : draft.take();
    sent += text;
    if (text) yield text;
  }
}

function restOf(answer: string, sent: string): string {
  if (answer.startsWith(sent)) return answer.slice(sent.length);
  throw new BridleError('answer_changed', 'The model had to start over, so the text so far is not the run’s answer.');
}
