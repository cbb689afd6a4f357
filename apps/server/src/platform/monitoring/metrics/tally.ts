import type { JournalReader, ObservedRun } from '@bridle/engine';
import type { RunEvent } from '@bridle/flow';
import { type RunTrigger, runTriggers } from '@bridle/flow';
import { Histogram } from './histogram.ts';

const RUN_SECONDS = [0.005, 0.025, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 3600, 86_400];
const COMMIT_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

interface TriggerTally {
  ended: { succeeded: number; failed: number; cancelled: number };
  seconds: Histogram;
}

/** What this process has stored since it started, in plain counters. */
export class Tally {
  readonly byTrigger = Object.fromEntries(
    runTriggers.map((trigger) => [
      trigger,
      { ended: { succeeded: 0, failed: 0, cancelled: 0 }, seconds: new Histogram(RUN_SECONDS) },
    ]),
  ) as Record<RunTrigger, TriggerTally>;
  readonly calls = { read: 0, write: 0 };
  readonly failedCalls = { failed: 0, refused: 0 };
  readonly credits = { charged: 0, returned: 0 };
  readonly tokens = { input: 0, output: 0 };
  readonly commitSeconds = new Histogram(COMMIT_SECONDS);
  failedCommits = 0;
  modelSteps = 0;
  takeovers = 0;
  pythonRefusals = 0;

  readonly read: JournalReader = (run, stored) => {
    for (const { event } of stored) this.#count(run, event);
  };

  committed(milliseconds: number, failure: string | undefined): void {
    if (failure) this.failedCommits++;
    else this.commitSeconds.add(milliseconds / 1000);
  }

  #count({ header, state }: ObservedRun, event: RunEvent): void {
    switch (event.type) {
      case 'run.ended': {
        const { ended, seconds } = this.byTrigger[header.trigger];
        ended[event.status]++;
        // It may have begun by another machine's clock.
        seconds.add(Math.max(0, event.at - state.start) / 1000);
        break;
      }
      case 'run.resumed':
        if (state.crashes > 0) this.takeovers++;
        break;
      case 'call.sent':
        this.calls[event.effect]++;
        this.credits.charged += event.credits;
        break;
      case 'call.unsent':
        this.credits.returned += event.credits;
        break;
      case 'model.answered':
        this.modelSteps++;
        this.tokens.input += event.reply.usage.input ?? 0;
        this.tokens.output += event.reply.usage.output ?? 0;
        break;
      case 'model.spent':
        this.tokens.input += event.usage.input ?? 0;
        this.tokens.output += event.usage.output ?? 0;
        break;
      case 'step.failed': {
        const step = state.steps.get(event.key);
        if (event.refused) this.failedCalls.refused++;
        else if (step?.type === 'call' || step?.sent) this.failedCalls.failed++;
        if (event.error.code === 'python_busy') this.pythonRefusals++;
        break;
      }
    }
  }
}
