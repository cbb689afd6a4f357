import { asText, type Json, type JsonObject, type ModelPart } from '@bridle/flow';
import { z } from 'zod';
import type { ReplyReader } from '../../http/connection.ts';
import { reportedFault } from '../../http/fault.ts';
import { meaningOfEnd } from '../../step/ends.ts';
import { type Outcome, outputCap, type Progress, type Prompt } from '../dialect.ts';
import { count, text } from '../fields.ts';
import type { CallPart } from '../history.ts';
import { addDetail, type ReasoningForm } from './reasoning.ts';

const json = z.custom<Json>().optional();
const call = z.object({
  index: count,
  id: text,
  // Some servers send the arguments as an object, or leave them out.
  function: z.object({ name: text, arguments: json }).nullish(),
  extra_content: z.object({ google: z.object({ thought_signature: text }).nullish() }).nullish(),
});
const chunk = z.object({ type: z.string(), text, thinking: z.array(z.object({ text })).nullish() });
const message = z.object({
  content: z.union([z.string(), z.array(chunk)]).nullish(),
  refusal: json,
  reasoning: text,
  reasoning_content: text,
  reasoning_details: z.array(z.record(z.string(), z.custom<Json>())).nullish(),
  extra_content: json,
  tool_calls: z.array(call).nullish(),
});
const ending = z.object({ finish_reason: text, native_finish_reason: text, error: json });
const counts = z.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count }).nullish();
const shared = z.object({ usage: counts, system_fingerprint: text });
const completion = shared.extend({ choices: z.array(ending.extend({ message })).min(1) });
const event = shared.extend({
  choices: z.array(ending.extend({ delta: message.nullish() })).nullish(),
  x_groq: z.object({ usage: counts }).nullish(),
});

/** Reads a completion. A whole message has the fields of a stream's delta, so both are gathered in the same way. */
export class CompletionReader implements ReplyReader {
  readonly #cap: number;
  readonly #progress: Progress;
  readonly #onOllama: () => void;
  readonly #form: ReasoningForm = {};
  readonly #calls: CallPart[] = [];
  readonly #callAt = new Map<number, CallPart>();
  #text = '';
  #reasoning = '';
  #refusal = '';
  #end: string | undefined;
  #isWhole = false;

  constructor(prompt: Prompt, progress: Progress, onOllama: () => void) {
    this.#cap = outputCap(prompt) ?? Number.POSITIVE_INFINITY;
    this.#progress = progress;
    this.#onOllama = onOllama;
  }

  whole(body: unknown): void {
    const { choices, ...rest } = completion.parse(body);
    this.#note(rest);
    for (const choice of choices.slice(0, 1)) {
      this.#gather(choice.message, false);
      this.#finish(choice);
    }
    this.#isWhole = true;
  }

  event(body: unknown): void {
    const { choices, x_groq, usage, ...rest } = event.parse(body);
    this.#note({ ...rest, usage: usage ?? x_groq?.usage });
    const choice = choices?.[0];
    if (choice?.delta) this.#progress.show(this.#gather(choice.delta, true), this.#reasoning !== '');
    if (choice) this.#finish(choice);
  }

  done(): void {
    this.#isWhole = true;
  }

  /** OpenRouter follows the token cap with an error that only says so again. */
  expectsError(): boolean {
    return this.#end === 'length';
  }

  outcome(): Outcome {
    const parts: ModelPart[] = [{ type: 'text', text: this.#text + this.#refusal }, ...this.#calls];
    if (Object.keys(this.#form).length > 0)
      parts.unshift({ type: 'reasoning', text: this.#reasoning, metadata: { compatible: this.#form as JsonObject } });
    if (this.#refusal) return { parts, end: 'refusal', detail: this.#refusal };
    return { parts, end: this.#end ?? this.#impliedEnd() };
  }

  /** Snowflake names no reason for Claude. A whole reply that has its final count of tokens has ended all the same. */
  #impliedEnd(): string | undefined {
    const { output } = this.#progress.usage;
    if (!this.#isWhole || !output || (!this.#text && this.#calls.length === 0)) return undefined;
    return output >= this.#cap ? 'length' : 'stop';
  }

  #note({ usage, system_fingerprint }: z.output<typeof shared>): void {
    if (usage) {
      const input = usage.prompt_tokens ?? 0;
      // Gemini and xAI count reasoning only in the total.
      const output = Math.max(usage.completion_tokens ?? 0, input ? (usage.total_tokens ?? 0) - input : 0);
      this.#progress.usage = { input, output };
    }
    if (system_fingerprint === 'fp_ollama') this.#onOllama();
  }

  #finish({ finish_reason, native_finish_reason: native, error }: z.output<typeof ending>): void {
    if (error) throw reportedFault(error);
    if (!finish_reason || (this.#end && meaningOfEnd(this.#end) !== 'complete')) return;
    // OpenRouter says `stop` for some ends that the model's vendor calls a failure.
    this.#end = native && (meaningOfEnd(native) ?? 'complete') !== 'complete' ? native : finish_reason;
  }

  /** Gives the new text of the answer. */
  #gather(delta: z.output<typeof message>, isPiece: boolean): string {
    const { content, refusal, reasoning, reasoning_content, reasoning_details, extra_content, tool_calls } = delta;
    const chunks = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
    const said = chunks.map((piece) => (piece.type === 'text' && piece.text) || '').join('');
    const thinking = Array.isArray(content) ? content.flatMap((piece) => piece.thinking ?? []) : [];
    this.#text += said;
    if (typeof refusal === 'string') this.#refusal += refusal;

    if (reasoning_content) this.#think('reasoning_content', reasoning_content);
    else if (reasoning) this.#think('reasoning', reasoning);
    else if (thinking.length > 0) this.#think('content', thinking.map((piece) => piece.text).join(''));
    else if (reasoning_content === '') this.#form.field ??= 'reasoning_content';
    for (const detail of reasoning_details ?? []) {
      this.#form.details ??= [];
      if (isPiece) addDetail(this.#form.details, detail);
      else this.#form.details.push(detail);
    }
    if (extra_content) this.#form.extra = extra_content;
    for (const piece of tool_calls ?? []) this.#addCall(piece, isPiece);
    return said;
  }

  #think(field: ReasoningForm['field'], thought: string): void {
    this.#form.field = field;
    this.#reasoning += thought;
  }

  /** A piece belongs to the call at its index. Some servers give no index, or the same to each call. */
  #addCall({ index, id, function: given, extra_content }: z.output<typeof call>, isPiece: boolean): void {
    const hasIndex = typeof index === 'number';
    let open = hasIndex ? this.#callAt.get(index) : this.#calls.at(-1);
    const isAnother = given?.name && open?.name && (id ? id !== open.id : !hasIndex);
    if (!isPiece || !open || isAnother) {
      open = { type: 'call', id: '', name: '', arguments: '' };
      this.#calls.push(open);
      if (hasIndex) this.#callAt.set(index, open);
    }
    open.id ||= id ?? '';
    open.name ||= given?.name ?? '';
    open.arguments += asText(given?.arguments);
    const thoughtSignature = extra_content?.google?.thought_signature;
    if (thoughtSignature) open.metadata = { compatible: { thoughtSignature } };
  }
}
