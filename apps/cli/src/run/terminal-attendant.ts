import type { RunState, StreamEvent } from '@bridle/flow';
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
  /** Its reason is the exit code. */
  readonly stop = this.#stopper.signal;

  constructor() {
    onStop((exitCode) => this.#stopper.abort(exitCode));
    this.#progress.show('Starting');
  }

  hear(event: StreamEvent, { unfinished, steps, credits }: RunState): void {
    if (event.type === 'model.text') return;
    if (event.type === 'run.parked') {
      const sleeper = unfinished
        .values()
        .find(({ sleepsUntil, retries }) => (sleepsUntil ?? retries?.at(-1)?.until) === event.until);
      if (sleeper && event.until) this.#tell(`${sleeper.node} waits until ${new Date(event.until).toISOString()}.`);
    }
    const node = 'key' in event ? steps.get(event.key)?.node : undefined;
    const working = event.type === 'step.started' ? node : unfinished.values().next().value?.node;
    this.#progress.show(`Running${working ? ` ${working}` : ''}, ${credits} credits`);
  }

  async decide(approval: Approval): ReturnType<Attendant['decide']> {
    this.#progress.hide();
    // Made only now, since it takes the terminal's keys, and Ctrl-C with them.
    if (this.#canAsk) this.#keyboard ??= new Keyboard(() => this.#stopper.abort(exitCodeOf('SIGINT')), process.stderr);
    const verdict = await askAbout(approval, new Screen(process.stderr), this.#keyboard ?? {}, this.stop);
    if (!this.#canAsk)
      this.#tell(`${verdict.decision === 'fail' ? 'Counted as failed' : 'Declined'}: there is no terminal to ask on.`);
    return verdict;
  }

  [Symbol.dispose](): void {
    this.#progress.hide();
    this.#keyboard?.close();
  }

  #tell(text: string): void {
    this.#progress.hide();
    tell(text);
  }
}
