import type { TokenUsage } from '@bridle/flow';
import { z } from 'zod';
import type { ReplyReader } from '../../http/connection.ts';
import type { Outcome, Progress } from '../dialect.ts';
import { count, text } from '../fields.ts';

const part = z.object({
  text,
  thought: z.boolean().nullish(),
  thoughtSignature: text,
  functionCall: z.object({ id: text, name: z.string(), args: z.unknown().optional() }).nullish(),
});
const candidate = z.object({
  content: z.object({ parts: z.array(part).nullish() }).nullish(),
  finishReason: text,
  finishMessage: text,
  continuationToken: text,
});
const counts = z.object({
  promptTokenCount: count,
  toolUsePromptTokenCount: count,
  candidatesTokenCount: count,
  thoughtsTokenCount: count,
});
const response = z.object({
  candidates: z.array(candidate).nullish(),
  promptFeedback: z.object({ blockReason: text, blockReasonMessage: text }).nullish(),
  usageMetadata: counts.nullish(),
});
const wholeResponse = response.refine((body) => body.candidates ?? body.promptFeedback ?? body.usageMetadata, {
  error: 'Expected candidates',
});

/** Reads a response. A stream is a row of responses, each with the next parts. */
export class CandidateReader implements ReplyReader {
  readonly #progress: Progress;
  readonly #outcome: Outcome = { parts: [], end: undefined };
  #continuation: string | undefined;
  /** Of the requests that this one continues. */
  #earlier: TokenUsage = {};

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  whole(json: unknown): void {
    this.#read(wholeResponse.parse(json), false);
  }

  event(json: unknown): void {
    this.#read(response.parse(json), true);
  }

  /** The token with which to ask for the rest of the reply, if there is more. */
  takeContinuation(): string | undefined {
    const token = this.#outcome.end === 'CONTINUATION' ? this.#continuation : undefined;
    if (token) [this.#outcome.end, this.#earlier] = [undefined, this.#progress.usage];
    return token;
  }

  outcome(): Outcome {
    return this.#outcome;
  }

  #read({ candidates, promptFeedback, usageMetadata }: z.output<typeof response>, isStreamed: boolean): void {
    const { content, finishReason, finishMessage, continuationToken } = candidates?.[0] ?? {};
    for (const piece of content?.parts ?? []) {
      this.#add(piece);
      if (isStreamed && piece.text && !piece.thought) this.#progress.show(piece.text);
    }
    if (usageMetadata) this.#count(usageMetadata);
    this.#continuation = continuationToken ?? this.#continuation;
    const { blockReason, blockReasonMessage } = promptFeedback ?? {};
    if (blockReason && !blockReason.endsWith('UNSPECIFIED')) {
      this.#outcome.end = 'PROMPT_BLOCKED';
      this.#outcome.detail = blockReasonMessage ? `${blockReason}: ${blockReasonMessage}` : blockReason;
    } else if (finishReason) {
      this.#outcome.end = finishReason;
      this.#outcome.detail = finishMessage ?? undefined;
    }
  }

  #add({ text, thought, thoughtSignature, functionCall }: z.output<typeof part>): void {
    const { parts } = this.#outcome;
    const signed = thoughtSignature ? { metadata: { google: { thoughtSignature } } } : {};
    if (functionCall) {
      const { id, name, args } = functionCall;
      parts.push({ type: 'call', id: id ?? '', name, arguments: JSON.stringify(args ?? {}), ...signed });
    } else if (typeof text === 'string') {
      const next = { type: thought ? 'reasoning' : 'text', text, ...signed } as const;
      const last = parts.at(-1);
      if (last?.type !== next.type || (last.metadata && next.metadata)) parts.push(next);
      else Object.assign(last, signed, { text: last.text + text });
    }
  }

  #count(usage: z.output<typeof counts>): void {
    const { input = 0, output = 0 } = this.#earlier;
    this.#progress.usage = {
      input: input + (usage.promptTokenCount ?? 0) + (usage.toolUsePromptTokenCount ?? 0),
      output: output + (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
    };
  }
}
