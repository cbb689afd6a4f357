import { styleText } from 'node:util';
import { oneLine, printable } from './safe-text.ts';

type Style = Parameters<typeof styleText>[0];

/** All that the chat prints, apart from its prompts. No control code gets through it. */
export class Screen {
  #isMidLine = false;

  /** A piece of an answer. */
  write(text: string): void {
    const safe = printable(text);
    if (!safe) return;
    process.stdout.write(safe);
    this.#isMidLine = !safe.endsWith('\n');
  }

  endLine(): void {
    if (this.#isMidLine) this.write('\n');
  }

  line(text: string, style: Style = []): void {
    this.endLine();
    process.stdout.write(`${styleText(style, printable(text))}\n`);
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
