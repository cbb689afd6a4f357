import type { TokenUsage } from '@bridle/flow';
import type { Progress } from '../dialects/dialect.ts';
import { ThinkSplitter, UnopenedSplitter } from './think-tags.ts';

/** Follows one try, and passes the text of its answer to the caller. */
export class TryProgress implements Progress {
  usage: TokenUsage = {};
  readonly #onText: ((text: string) => void) | undefined;
  readonly #opensInPrompt: boolean;
  #splitter: ThinkSplitter | undefined;
  #shown = '';

  constructor(onText: ((text: string) => void) | undefined, opensInPrompt: boolean) {
    this.#onText = onText;
    this.#opensInPrompt = opensInPrompt;
  }

  get shown(): string {
    return this.#shown;
  }

  show(text: string, hasReasoned = false): void {
    if (!this.#onText || !text) return;
    this.#splitter ??= this.#opensInPrompt && !hasReasoned ? new UnopenedSplitter() : new ThinkSplitter();
    this.#pass(this.#splitter.push(text));
  }

  /** Shows what the pieces so far lack of the whole answer. */
  showRest(answer: string): void {
    if (this.#onText && answer.startsWith(this.#shown)) this.#pass(answer.slice(this.#shown.length));
  }

  /** The counts that were reported. Providers give some missing ones as zero. */
  reported(): TokenUsage {
    const { input, output } = this.usage;
    return { ...(input ? { input } : {}), ...(output ? { output } : {}) };
  }

  #pass(text: string): void {
    if (!text) return;
    this.#shown += text;
    this.#onText?.(text);
  }
}
