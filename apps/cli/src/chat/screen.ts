import { styleText } from 'node:util';
import { oneLine, printable } from './safe-text.ts';

type Style = Parameters<typeof styleText>[0];

/** All that the chat prints, apart from its prompts. No control code gets through it. */
export class Screen {
  readonly #stream: NodeJS.WriteStream;
  #isMidLine = false;

  constructor(stream: NodeJS.WriteStream = process.stdout) {
    this.#stream = stream;
  }

  /** A piece of an answer. */
  write(text: string): void {
    const safe = printable(text);
    if (!safe) return;
    this.#stream.write(safe);
    this.#isMidLine = !safe.endsWith('\n');
  }

  endLine(): void {
    if (this.#isMidLine) this.write('\n');
  }

  line(text: string, style: Style = []): void {
    this.endLine();
    this.#stream.write(`${styleText(style, printable(text), { stream: this.#stream })}\n`);
  }

  error(text: string): void {
    this.endLine();
    process.stderr.write(`bridle: ${oneLine(text)}\n`);
  }

  /** Says so if a model did not finish its answer. */
  noteFinish(finish: string): void {
    if (finish === 'length') this.error('The answer was cut off at the model’s token limit.');
    if (finish === 'content_filter') this.error('The answer was cut off by the provider’s content filter.');
  }
}
