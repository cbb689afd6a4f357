import { createInterface, type Interface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Input } from './input.ts';

const QUIET_MILLISECONDS = 400;
const CONTROL_C = '\x03';
const CONTROL_D = '\x04';
/** With bracketed paste on, a terminal puts these marks around what is pasted. */
const paste = { on: '\x1b[?2004h', off: '\x1b[?2004l', start: '\x1b[200~', end: '\x1b[201~' };
/** Stands for a pasted line break in the editor, where a real one would send the message. */
const PASTED_BREAK = '␤';

function withPastesAsText(keys: string, isPasting: boolean): string {
  const [typed = '', ...pastes] = (isPasting ? paste.start + keys : keys).split(paste.start);
  const parts = pastes.map((part) => part.split(paste.end));
  return (
    typed + parts.map(([pasted = '', ...after]) => pasted.replaceAll('\r', PASTED_BREAK) + after.join('')).join('')
  );
}

/**
 * A terminal's input. Keys reach a line editor only through here, and each prompt gets a new editor: what is typed
 * ahead is held for the next message, and a question never sees it.
 */
export class Keyboard implements Input {
  readonly #onInterrupt: () => void;
  readonly #output: NodeJS.WriteStream;
  readonly #history: string[] = [];
  #held = '';
  #keyCount = 0;
  #isPasting = false;
  #isClosed = false;
  #prompt: { editor: Interface; keys: PassThrough; isQuestion: boolean } | undefined;

  /** `onInterrupt` hears Ctrl-C during a turn. */
  constructor(onInterrupt: () => void, output: NodeJS.WriteStream = process.stdout) {
    this.#output = output;
    this.#onInterrupt = onInterrupt;
    this.#output.write(paste.on);
    process.stdin.setRawMode(true).setEncoding('utf8');
    process.stdin.on('data', (keys: string) => this.#receive(keys.replace(/\r?\n/g, '\r')));
  }

  async message(): Promise<string | undefined> {
    if (this.#isClosed) return undefined;
    const line = this.#readLine('> ', false);
    this.#release();
    return (await line)?.replaceAll(PASTED_BREAK, '\n');
  }

  async ask(question: string, signal: AbortSignal): Promise<string> {
    const dismiss = (): void => this.#prompt?.editor.close();
    signal.addEventListener('abort', dismiss);
    try {
      // Someone who is still typing has not read the question.
      for (let seen = -1; seen !== this.#keyCount; await sleep(QUIET_MILLISECONDS, undefined, { signal })) {
        seen = this.#keyCount;
      }
      const answer = await this.#readLine(question, true);
      signal.throwIfAborted();
      return answer ?? '';
    } finally {
      signal.removeEventListener('abort', dismiss);
    }
  }

  close(): void {
    if (!this.#isClosed) this.#output.write(paste.off);
    this.#isClosed = true;
    this.#prompt?.editor.close();
    process.stdin.destroy();
  }

  #receive(keys: string): void {
    this.#keyCount++;
    const wasPasting = this.#isPasting;
    const isPasted = wasPasting || keys.includes(paste.start);
    if (isPasted) this.#isPasting = !keys.includes(paste.end);
    if (keys.includes(CONTROL_C) && this.#prompt?.isQuestion !== false) {
      this.#held = '';
      this.#isPasting = false;
      this.#onInterrupt();
    } else if (this.#prompt?.isQuestion) {
      // Where pastes are not marked, more that comes with a line's end gives one away.
      if (!isPasted && !/\r./s.test(keys)) this.#prompt.keys.emit('data', keys);
    } else {
      this.#held += withPastesAsText(keys, wasPasting);
      this.#release();
    }
  }

  /** Hands held keys to the message prompt, up to the one that ends it. */
  #release(): void {
    while (this.#prompt && this.#held) {
      const ends = ['\r', CONTROL_C, CONTROL_D].map((key) => this.#held.indexOf(key) + 1 || this.#held.length);
      const keys = this.#held.slice(0, Math.min(...ends));
      this.#held = this.#held.slice(keys.length);
      this.#prompt.keys.emit('data', keys);
    }
  }

  #readLine(prompt: string, isQuestion: boolean): Promise<string | undefined> {
    const keys = new PassThrough();
    const history = isQuestion ? [] : this.#history;
    const editor = createInterface({ input: keys, output: this.#output, terminal: true, prompt, history });
    this.#prompt = { editor, keys, isQuestion };
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    let entered: string | undefined;
    editor.on('line', (line) => {
      entered = line;
      editor.close();
    });
    editor.on('close', () => {
      this.#prompt = undefined;
      if (entered === undefined) this.#output.write('\n');
      resolve(entered);
    });
    editor.on('SIGINT', () => {
      if (!editor.line) return editor.close();
      for (const name of ['e', 'u']) editor.write(null, { ctrl: true, name });
    });
    // Suspending would hand the shell a terminal in raw mode.
    editor.on('SIGTSTP', () => {});
    editor.prompt();
    return promise;
  }
}
