import type { TokenUsage } from '@bridle/flow';
import type { Progress } from '../dialects/dialect.ts';
import { ThinkSplitter } from './think-tags.ts';

/** Follows one try, and passes the text of its answer to the caller. */
export class TryProgress implements Progress {
  usage: TokenUsage = {};
  readonly #onText: ((text: string) => void) | undefined;
  readonly #holdsBack: boolean;
  readonly #splitter = new ThinkSplitter();
  #shown = '';

  /** With `holdsBack` nothing is shown before the end, since reasoning that has no opening tag looks like an answer. */
  constructor(onText: ((text: string) => void) | undefined, holdsBack: boolean) {
    this.#onText = onText;
    this.#holdsBack = holdsBack;
  }

  get shown(): string {
    return this.#shown;
  }

  show(text: string): void {
    if (this.#onText && !this.#holdsBack) this.#pass(this.#splitter.push(text));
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
