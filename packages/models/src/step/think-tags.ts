import type { ModelPart } from '@bridle/flow';
import type { Outcome } from '../dialects/dialect.ts';
import { meaningOfEnd } from './ends.ts';

// Open models write their reasoning before the answer, in tags, unless their server takes it out. Tags further on in an
// answer are its own text.
const OPEN = '<think>';
const CLOSE = '</think>';

/** Parts a text that arrives in pieces into reasoning and answer. How it is cut into pieces changes nothing. */
export class ThinkSplitter {
  /** Undefined until a tag has opened. */
  thought: string | undefined;
  #state: 'undecided' | 'thinking' | 'answering' = 'undecided';
  /** Blank text before what may be a tag. */
  #space = '';
  #held = '';

  get isThinking(): boolean {
    return this.#state === 'thinking';
  }

  /** Gives the text that is now known to be answer. */
  push(piece: string): string {
    if (this.#state === 'answering') return piece;
    this.#held += piece;
    while (this.isThinking ? this.#close() : this.#open());
    return this.isThinking || OPEN.startsWith(this.#held) ? '' : this.end();
  }

  /** Gives the rest of the answer. */
  end(): string {
    const held = this.#held;
    this.#held = '';
    if (this.isThinking) {
      this.thought += held;
      return '';
    }
    if (this.#state === 'answering') return '';
    this.#state = 'answering';
    return this.thought === undefined ? this.#space + held : held;
  }

  #open(): boolean {
    const rest = this.#held.trimStart();
    this.#space += this.#held.slice(0, this.#held.length - rest.length);
    this.#held = rest;
    if (!rest.startsWith(OPEN)) return false;
    this.#held = rest.slice(OPEN.length);
    this.#state = 'thinking';
    this.thought ??= '';
    return true;
  }

  #close(): boolean {
    const at = this.#held.indexOf(CLOSE);
    const known = at < 0 ? Math.max(0, this.#held.length - CLOSE.length) : at;
    this.thought += this.#held.slice(0, known);
    this.#held = this.#held.slice(at < 0 ? known : at + CLOSE.length);
    if (at >= 0) this.#state = 'undecided';
    return at >= 0;
  }
}

/** Whether a text begins with reasoning whose opening tag was in the prompt. A tag in quotes or a sentence is only named. */
function lacksOpeningTag(text: string): boolean {
  const at = text.indexOf(CLOSE);
  if (at < 0 || text.lastIndexOf(OPEN, at) >= 0) return false;
  return !/[ `"'\\]/.test(text.charAt(at - 1) + text.charAt(at + CLOSE.length));
}

/** Holds a stream back until its reasoning has closed, since reasoning that has no opening tag looks like an answer. */
export class UnopenedSplitter extends ThinkSplitter {
  #unclosed: string | undefined = '';
  #tail = '';

  override push(piece: string): string {
    if (this.#unclosed === undefined) return super.push(piece);
    this.#unclosed += piece;
    // The character after the tag shows whether it is only named.
    const recent = this.#tail + piece;
    this.#tail = recent.slice(-CLOSE.length);
    if (!recent.slice(0, -1).includes(CLOSE)) return '';
    const text = this.#unclosed;
    this.#unclosed = undefined;
    return super.push(lacksOpeningTag(text) ? OPEN + text : text);
  }
}

const opensInPromptByName =
  /deepseek-r1|qwq|think|qwen-?3\.[5-9]|glm-(4\.7|[5-9])|minimax-m|nemotron-(3|nano)|exaone-deep/i;

/** Takes the reasoning in tags out of one model's replies. */
export class ThinkTags {
  /** Whether the model's chat template puts the opening tag in the prompt: by its name, and then by its last reply. */
  opensInPrompt: boolean;

  constructor(model: string) {
    this.opensInPrompt = opensInPromptByName.test(model);
  }

  separate(outcome: Outcome): Outcome {
    const { parts, end = '' } = outcome;
    const first = parts.find((part) => part.type === 'text');
    const isSeparated = parts.some((part) => part.type === 'reasoning' && part.text);
    if (isSeparated) this.opensInPrompt = false;
    // A reply of calls alone shows nothing of the template.
    if (!first?.text.trim()) return outcome;
    const isComplete = meaningOfEnd(end) === 'complete';
    const isCutInThought = this.opensInPrompt && !isComplete && !first.text.includes(OPEN);
    this.opensInPrompt = !isSeparated && (isCutInThought || lacksOpeningTag(first.text));

    const splitter = new ThinkSplitter();
    const text = splitter.push(this.opensInPrompt ? OPEN + first.text : first.text) + splitter.end();
    if (splitter.thought === undefined) return outcome;
    if (splitter.isThinking && isComplete && !parts.some(({ type }) => type === 'call'))
      return { parts: [], end: 'failed', detail: 'The model stopped while it was thinking' };
    const thought: ModelPart = {
      type: 'reasoning',
      text: splitter.thought,
      metadata: { compatible: { field: 'think' } },
    };
    return { ...outcome, parts: parts.toSpliced(parts.indexOf(first), 1, thought, { ...first, text }) };
  }
}
