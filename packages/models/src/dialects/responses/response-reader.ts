import type { JsonObject, ModelPart } from '@bridle/flow';
import { z } from 'zod';
import type { ReplyReader } from '../../http/connection.ts';
import { reportedFault } from '../../http/fault.ts';
import type { Outcome, Progress } from '../dialect.ts';
import { count, text } from '../fields.ts';

/** What is kept with a part, to make its item again. */
export interface ItemMetadata {
  itemId?: string;
  phase?: string;
  reasoningEncryptedContent?: string;
  /** Whether the text is the reasoning itself, as DeepSeek and open models give it, and not a summary. */
  isPlain?: boolean;
}

const pieces = z.array(z.object({ text, refusal: text })).nullish();
const item = z.looseObject({ type: z.string(), phase: text });
const message = z.object({ content: pieces });
const reasoning = z.object({ id: text, summary: pieces, content: pieces, encrypted_content: text });
const call = z.object({ call_id: text, name: z.string(), arguments: text });
const response = z.object({
  status: text,
  incomplete_details: z.object({ reason: text }).nullish(),
  error: z.unknown().optional(),
  output: z.array(item).nullish(),
  usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
});
const wholeResponse = response.refine((body) => body.output ?? body.status, { error: 'Expected output' });
const event = z.looseObject({ type: z.string(), output_index: count, item: item.optional() });

type Item = z.output<typeof item>;

function textOf(list: z.output<typeof pieces>, separator = ''): string {
  return list?.map((piece) => piece.text ?? piece.refusal).join(separator) ?? '';
}

function keeping(fields: Record<string, string | boolean | null | undefined>): { metadata?: JsonObject } {
  const given = Object.entries(fields).filter(([, value]) => value);
  return given.length ? { metadata: { openai: Object.fromEntries(given) as JsonObject } } : {};
}

function toParts(given: Item): ModelPart[] {
  const { type, phase } = given;
  if (type === 'message') {
    // Commentary is the model's talk while it works, and no part of the answer.
    const text = textOf(message.parse(given).content);
    return [{ type: phase === 'commentary' ? 'reasoning' : 'text', text, ...keeping({ phase }) }];
  }
  if (type === 'reasoning') {
    const { id, summary, content, encrypted_content } = reasoning.parse(given);
    const plain = textOf(content);
    const kept = keeping({ itemId: id, reasoningEncryptedContent: encrypted_content, isPlain: plain !== '' });
    return [{ type: 'reasoning', text: plain || textOf(summary, '\n\n'), ...kept }];
  }
  if (type !== 'function_call') return [];
  const { call_id, name, arguments: written } = call.parse(given);
  return [{ type: 'call', id: call_id ?? '', name, arguments: written ?? '' }];
}

/** A response is `completed` also when the model refuses, and when it stops short of both an answer and a call. */
function endOfCompleted(items: Item[]): Omit<Outcome, 'parts'> {
  const said = items.flatMap((given) => (given.type === 'message' && message.parse(given).content) || []);
  const refusal = said.find((piece) => piece.refusal)?.refusal;
  if (refusal) return { end: 'refusal', detail: refusal };
  if (items.some(({ type, status }) => type === 'function_call' && status === 'incomplete')) return { end: 'length' };
  const work = items.filter(({ type }) => type !== 'reasoning');
  const isAnswer = ({ type, phase }: Item): boolean =>
    type === 'function_call' || (type === 'message' && phase !== 'commentary');
  const last = work.at(-1);
  return { end: !last || work.some(isAnswer) ? 'completed' : (last.phase ?? last.type) };
}

/** Reads a response. A stream ends with the whole of one, so its other events only feed what is shown. */
export class ResponseReader implements ReplyReader {
  readonly #progress: Progress;
  readonly #items = new Map<number, Item>();
  #response: z.output<typeof response> | undefined;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  whole(json: unknown): void {
    this.#end(wholeResponse.parse(json), 'completed');
  }

  event(json: unknown): void {
    const { type, output_index, item, ...rest } = event.parse(json);
    if (type === 'error') throw reportedFault(json);
    if (item) this.#items.set(output_index ?? 0, item);
    const status = /^response\.(completed|incomplete|failed)$/.exec(type)?.[1];
    if (status) this.#end(response.parse(rest.response), status);
    if (type === 'response.output_text.delta' && this.#items.get(output_index ?? 0)?.phase !== 'commentary')
      this.#progress.show(z.string().parse(rest.delta));
  }

  outcome(): Outcome {
    const { status, incomplete_details, output } = this.#response ?? {};
    // Some gateways leave the items out of the last event.
    const items = output?.length ? output : [...this.#items.values()];
    const end = incomplete_details?.reason || status || undefined;
    return { parts: items.flatMap(toParts), ...(end === 'completed' ? endOfCompleted(items) : { end }) };
  }

  #end(ended: z.output<typeof response>, impliedStatus: string): void {
    const { status, usage, error } = ended;
    this.#response = { ...ended, status: status ?? impliedStatus };
    this.#progress.usage = { input: usage?.input_tokens ?? 0, output: usage?.output_tokens ?? 0 };
    if (error) throw reportedFault(error);
  }
}
