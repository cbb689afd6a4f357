import type { Stretch } from '../../stretch.ts';
import { refuse } from '../refusal.ts';
import { Variables } from './variables.ts';

/** A place in a paste, with the variables met so far. */
export class Scanner {
  readonly text: string;
  at = 0;
  readonly variables: Variables;
  /** Where the text is quoted, and so is data to the last character. */
  readonly quoted: Stretch[] = [];
  /** What has been passed over. */
  readonly notes = new Set<string>();

  constructor(text: string, variables: Variables = new Variables()) {
    this.variables = variables;
    this.text = text;
  }

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Moves past a sticky pattern, when it matches here. */
  take(pattern: RegExp): string | undefined {
    if (!this.sees(pattern)) return undefined;
    const taken = this.text.slice(this.at, pattern.lastIndex);
    this.at = pattern.lastIndex;
    return taken;
  }

  /** Moves past one character. */
  next(): string {
    return this.text.charAt(this.at++);
  }

  /** Joins what `read` gives until the quote that opened at `start` is closed. */
  untilClosed(closing: RegExp, start: number, read: () => string): string {
    let text = '';
    while (!this.take(closing)) text += this.done ? this.unclosed(start) : read();
    return text;
  }

  /** Reads a text that `read` finds in quotes of one character each, or nothing. */
  inQuotes(read: (scanner: Scanner) => string | undefined): string | undefined {
    const start = this.at + 1;
    const text = read(this);
    if (text !== undefined) this.quoted.push({ start, end: this.at - 1 });
    return text;
  }

  /** Refuses a quote that was opened at `start`. */
  unclosed(start: number): never {
    const line = this.text.slice(0, start).split('\n').length;
    refuse(
      `The command has an unbalanced quote: the one on its line ${line} is never closed. Copy the whole command, or close the quote.`,
    );
  }
}

/** The control characters that shells write as a letter after their escape character. */
export const controlLetters = { a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
