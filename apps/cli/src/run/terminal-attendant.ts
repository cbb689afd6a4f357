import type { RunState } from '@bridle/flow';
import type { Approval } from '@bridle/sdk';
import type { Attendant } from '@bridle/server/run-file';
import { Keyboard } from '../chat/keyboard.ts';
import { askAbout } from '../chat/questions.ts';
import { Screen } from '../chat/screen.ts';
import { tell } from '../output.ts';
import { Progress } from '../progress.ts';
import { exitCodeOf, onStop } from '../signals.ts';

/** Attends a run on stderr, which leaves stdout to its output. */
export class TerminalAttendant implements Attendant, Disposable {
  readonly #stopper = new AbortController();
  readonly #progress = new Progress();
  readonly #canAsk = process.stdin.isTTY && process.stderr.isTTY;
  #keyboard: Keyboard | undefined;
  #isAsking = false;
  /** Its reason is the exit code. */
  readonly stop = this.#stopper.signal;

  constructor() {
    onStop((exitCode) => this.#stopper.abort(exitCode));
    // A terminal that was closed.
    for (const stream of this.#canAsk ? [process.stdin, process.stderr] : [process.stderr])
      stream.on('error', () => this.#stopper.abort(exitCodeOf('SIGHUP')));
    this.#progress.show('Starting');
  }

  works(node: string): void {
    if (!this.#isAsking) this.#progress.show(`Running ${node}`);
  }

  waits({ unfinished, wakesAt }: RunState): void {
    if (wakesAt === undefined) return;
    const node = [...unfinished].at(-1)?.node ?? 'The run';
    this.#tell(
      `${node} waits until ${new Date(wakesAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'long' })}. Ctrl-C cancels the run.`,
    );
    this.#progress.show('Waiting');
  }

  async decide(approval: Approval): ReturnType<Attendant['decide']> {
    this.#progress.hide();
    this.#isAsking = true;
    // Made only now, since it takes the terminal's keys, and Ctrl-C with them.
    if (this.#canAsk) this.#keyboard ??= new Keyboard(() => this.#stopper.abort(exitCodeOf('SIGINT')), process.stderr);
    const verdict = await askAbout(approval, new Screen(process.stderr), this.#keyboard ?? {}, this.stop);
    this.#isAsking = false;
    if (!this.#canAsk)
      this.#tell(`${verdict.decision === 'fail' ? 'Counted as failed' : 'Declined'}: there is no terminal to ask on.`);
    return verdict;
  }

  /** Leaves the terminal to the run's answer. */
  finish(): void {
    this.#progress.hide();
    this.#keyboard?.close();
    this.#keyboard = undefined;
  }

  [Symbol.dispose](): void {
    this.finish();
  }

  #tell(text: string): void {
    this.#progress.hide();
    tell(text);
  }
}
