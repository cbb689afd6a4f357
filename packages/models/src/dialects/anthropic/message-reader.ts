import type { ModelPart } from '@bridle/flow';
import { z } from 'zod';
import type { ReplyReader } from '../../http/connection.ts';
import type { Outcome, Progress } from '../dialect.ts';
import { count, text } from '../fields.ts';

const counts = z.object({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
});
const ending = z.object({ stop_reason: text, stop_details: z.object({ explanation: text }).nullish() });
const block = z.object({
  type: z.string(),
  text,
  thinking: text,
  signature: text,
  data: text,
  id: text,
  name: text,
  input: z.unknown().optional(),
});
const message = ending.extend({ content: z.array(block), usage: counts.nullish() });
const event = z.object({
  type: z.string(),
  index: count,
  message: message.optional(),
  content_block: block.optional(),
  delta: ending.extend({ text, thinking: text, signature: text, partial_json: text }).optional(),
  usage: counts.nullish(),
});

/** `written` is a call's arguments as a stream spelled them. */
type Block = z.output<typeof block> & { written?: string };

function toParts({ type, text, thinking, signature, data, id, name, input, written }: Block): ModelPart[] {
  switch (type) {
    case 'text':
      return [{ type: 'text', text: text ?? '' }];
    case 'thinking':
      return [{ type: 'reasoning', text: thinking ?? '', metadata: { anthropic: { signature: signature ?? '' } } }];
    case 'redacted_thinking':
      return [{ type: 'reasoning', text: '', metadata: { anthropic: { redactedData: data ?? '' } } }];
    case 'tool_use':
      return [{ type: 'call', id: id ?? '', name: name ?? '', arguments: written || JSON.stringify(input ?? {}) }];
    default:
      // The provider has run its own tools already.
      return [];
  }
}

/** Reads a message, or builds one from its stream. */
export class MessageReader implements ReplyReader {
  readonly #progress: Progress;
  readonly #counts = new Map<string, number>();
  #blocks = new Map<number, Block>();
  #ending: z.output<typeof ending> = {};
  #isWhole = false;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  whole(json: unknown): void {
    this.#begin(message.parse(json));
    this.#isWhole = true;
  }

  event(json: unknown): void {
    const { type, index, message, content_block, delta, usage } = event.parse(json);
    if (message) this.#begin(message);
    if (usage) this.#count(usage);
    if (type === 'message_stop') this.#isWhole = true;
    if (type === 'message_delta' && delta?.stop_reason) this.#ending = delta;
    if (typeof index !== 'number') return;
    if (content_block) this.#blocks.set(index, content_block);
    const open = this.#blocks.get(index);
    if (!open) return;
    if (open.type === 'text') this.#progress.show((content_block ?? delta)?.text ?? '');
    for (const field of ['text', 'thinking', 'signature'] as const)
      if (delta?.[field]) open[field] = (open[field] ?? '') + delta[field];
    if (delta?.partial_json) open.written = (open.written ?? '') + delta.partial_json;
  }

  outcome(): Outcome {
    const { stop_reason, stop_details } = this.#ending;
    const end = (this.#isWhole && stop_reason) || undefined;
    return { parts: [...this.#blocks.values()].flatMap(toParts), end, detail: stop_details?.explanation ?? undefined };
  }

  #begin({ content, usage, ...ended }: z.output<typeof message>): void {
    this.#blocks = new Map(content.entries());
    this.#ending = ended;
    if (usage) this.#count(usage);
  }

  /** `input_tokens` leaves out what was read from the cache or written to it. */
  #count(usage: z.output<typeof counts>): void {
    for (const [name, tokens] of Object.entries(usage)) if (typeof tokens === 'number') this.#counts.set(name, tokens);
    const output = this.#counts.get('output_tokens') ?? 0;
    this.#progress.usage = { input: this.#counts.values().reduce((sum, tokens) => sum + tokens, 0) - output, output };
  }
}
