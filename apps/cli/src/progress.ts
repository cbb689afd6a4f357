const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MILLISECONDS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on stderr that says what is going on. Only a terminal gets it, and quick work ends before it appears. */
export class Progress implements Disposable {
  readonly #start = Date.now();
  #timer: NodeJS.Timeout | undefined;
  #text = '';
  #frames = 0;

  readonly show = (text: string): void => {
    // Plain ASCII is one column a character, so the line cannot wrap.
    this.#text = text.replace(/[^ -~]/gu, '?');
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    this.#timer ??= setInterval(() => this.#draw(), FRAME_MILLISECONDS).unref();
  };

  /** Takes the line away, until the next `show`. */
  hide(): void {
    clearInterval(this.#timer);
    if (this.#frames > 0) process.stderr.write(CLEAR_LINE);
    this.#timer = undefined;
    this.#frames = 0;
  }

  [Symbol.dispose](): void {
    this.hide();
  }

  #draw(): void {
    const seconds = Math.floor((Date.now() - this.#start) / 1000);
    const line = `${FRAMES[this.#frames++ % FRAMES.length]} ${this.#text} (${seconds} s)`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }
}
