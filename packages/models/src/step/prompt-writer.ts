import type { JsonSchema, ModelMessage } from '@bridle/flow';
import type { Prompt } from '../dialects/dialect.ts';
import type { Fault } from '../http/fault.ts';
import type { Attachment, ModelRequest, PromptMessage } from '../model.ts';
import { attachmentsOf, hasOtherForm, inOneForm, isPdf } from './attachments.ts';
import { withoutParts, withoutStaleThinking } from './bound-thinking.ts';
import { type Quirk, quirkIn } from './quirks.ts';
import { portableTools } from './tools.ts';

/** No model's own cap is lower. */
const LEAST_CEILING = 1024;
const namesTheCap = /max(imum)?.?(completion|output|new)?.?tokens|output tokens|request too large/i;

type MediaKind = 'pdf' | 'image';

const kindOf = ({ media }: Attachment): MediaKind => (media && isPdf(media) ? 'pdf' : 'image');
const mayBeForMedia = new Set(['model_no_files', 'model_rejected', 'model_context_exceeded']);

/** What one model's refusals have shown. Which models and servers take what is known only by asking. */
export class Learned {
  quirks: ReadonlySet<Quirk> = new Set();
  readonly unenforceable = new WeakSet<JsonSchema>();
  /** The highest token cap that the server takes. */
  ceiling = Number.POSITIVE_INFINITY;
  readonly refusedMedia = new Set<MediaKind>();
}

/** Stated even where the provider enforces the schema, as local servers do not show it to the model. */
function withOutputRule(instructions: string | undefined, output: JsonSchema): string {
  const rule = `Give your final answer as JSON alone, with no code fence or other text. It must fit this JSON Schema:`;
  return `${instructions ? `${instructions}\n\n` : ''}${rule}\n${JSON.stringify(output)}`;
}

/** Providers reject a message with neither text nor calls, and reasoning that led to nothing. */
function saysSomething(message: ModelMessage): boolean {
  if (message.role !== 'assistant') return true;
  return message.reply.parts.some((part) => part.type === 'call' || (part.type === 'text' && part.text.trim() !== ''));
}

/** The highest number under `cap` that a refusal names, which is the server's own cap, or else half of `cap`. */
function lowerCap(cap: number, message: string): number {
  const named = (message.match(/(?<![\w-])\d+(?![\w-])/g) ?? []).map(Number);
  const highest = Math.max(...named.filter((number) => number >= LEAST_CEILING && number < cap));
  return Number.isFinite(highest) ? highest : Math.floor(cap / 2);
}

/** Writes the prompt of each try at one step, and gives way where a refusal shows how. */
export class PromptWriter {
  readonly #request: ModelRequest;
  readonly #learned: Learned;
  #quirks: ReadonlySet<Quirk>;
  #schema: JsonSchema | undefined;
  #refusedSchema: JsonSchema | undefined;
  #ceiling: number;
  /** What is sent only if it has no other form, and whether the model said that it takes none. */
  readonly #refusedMedia: Map<MediaKind, boolean>;
  /** Whether the context window leaves less room than the budget does, and so is the cap. */
  #isBoundByWindow = false;

  constructor(request: ModelRequest, learned: Learned, canConstrain: boolean) {
    const { output } = request;
    this.#request = request;
    this.#learned = learned;
    this.#quirks = learned.quirks;
    this.#schema = canConstrain && output && !learned.unenforceable.has(output) ? output : undefined;
    this.#ceiling = learned.ceiling;
    this.#refusedMedia = new Map(learned.refusedMedia.values().map((kind) => [kind, true]));
  }

  write(outputLimit: number | undefined): Prompt {
    const { instructions, output, options, mayCallTools, signal, onText } = this.#request;
    const quirks = this.#quirks;
    const system = output ? withOutputRule(instructions, output) : instructions;
    const tools = portableTools(this.#request.tools);
    const takes = (attachment: Attachment): boolean => !this.#refusedMedia.has(kindOf(attachment));
    let messages: readonly PromptMessage[] = this.#request.messages
      .filter(saysSomething)
      .map((message) => inOneForm(message, takes));
    if (quirks.has('staleReasoning') || quirks.has('refusesReasoning'))
      messages = messages.map((message) => withoutParts(message, ({ type }) => type === 'reasoning'));
    else if (!quirks.has('needsReasoning')) messages = withoutStaleThinking({ system, tools, messages });
    return {
      system,
      messages,
      tools,
      mayCallTools,
      schema: this.#schema,
      options: options.reasoning === 'none' && quirks.has('alwaysReasons') ? { ...options, reasoning: 'low' } : options,
      outputLimit: outputLimit && !this.#isBoundByWindow ? Math.min(outputLimit, this.#ceiling) : undefined,
      quirks,
      streams: onText !== undefined,
      signal,
    };
  }

  /** Whether the next prompt will differ in a way that may get past this refusal of `sent`. */
  giveWay(fault: Fault, sent: Prompt): boolean {
    const quirk = quirkIn(fault, sent);
    if (quirk) this.#quirks = new Set([...this.#quirks, quirk]);
    if (quirk || this.#lowerCap(fault, sent)) return true;
    if (!this.#schema || fault.code !== 'model_rejected') return this.#withoutMedia(fault);
    [this.#refusedSchema, this.#schema] = [this.#schema, undefined];
    return true;
  }

  /** Keeps what a try that succeeded gave way on, for the model's later steps. */
  remember(): void {
    const learned = this.#learned;
    if (this.#refusedSchema) learned.unenforceable.add(this.#refusedSchema);
    for (const [kind, isSaid] of this.#refusedMedia) if (isSaid) learned.refusedMedia.add(kind);
    learned.ceiling = Math.min(learned.ceiling, this.#ceiling);
    if (this.#quirks === learned.quirks) return;
    learned.quirks = new Set([...learned.quirks, ...this.#quirks].filter((quirk) => quirk !== 'staleReasoning'));
  }

  /** Servers word this refusal in many ways, and also refuse a PDF for its pages or its size. Text is worth a try. */
  #withoutMedia({ code }: Fault): boolean {
    if (!mayBeForMedia.has(code)) return false;
    const files = this.#request.messages.flatMap(attachmentsOf).filter((file) => file.media && hasOtherForm(file));
    const kind = (['pdf', 'image'] as const).find(
      (kind) => !this.#refusedMedia.has(kind) && files.some((file) => kindOf(file) === kind),
    );
    if (!kind) return false;
    this.#refusedMedia.set(kind, code === 'model_no_files');
    [this.#schema, this.#refusedSchema] = [this.#schema ?? this.#refusedSchema, undefined];
    return true;
  }

  /** A budget may leave more than the model can write, and the step must not fail for that. */
  #lowerCap({ code, message }: Fault, { outputLimit, options }: Prompt): boolean {
    if (!outputLimit || options.maxTokens) return false;
    if (code === 'model_context_exceeded') {
      // If the prompt is too long by itself, it is refused again.
      this.#isBoundByWindow = message.includes(String(outputLimit)) || namesTheCap.test(message);
      return this.#isBoundByWindow;
    }
    if (code !== 'model_rejected' || !namesTheCap.test(message)) return false;
    const lower = lowerCap(outputLimit, message.slice(0, 1000));
    if (lower < LEAST_CEILING) return false;
    this.#ceiling = lower;
    return true;
  }
}
