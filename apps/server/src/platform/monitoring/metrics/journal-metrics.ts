import type { ObservedRun } from '@bridle/engine';
import { type RunEvent, runTriggers } from '@bridle/flow';
import Counter from 'prom-client/lib/counter.js';
import Histogram from 'prom-client/lib/histogram.js';
import Registry from 'prom-client/lib/registry.js';
import { defineService } from '../../services.ts';

const RUN_SECONDS = [0.005, 0.025, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 3600, 86_400];
const COMMIT_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

/** What this process has stored since it started. Every label's values are fixed in the code, and begin at 0. */
export const journalMetricsOf = defineService(({ monitor }) => {
  const registry = new Registry();
  const counter = (name: string, help: string, series: Record<string, string>[] = []): Counter => {
    const made = new Counter({ name, help, labelNames: Object.keys(series[0] ?? {}), registers: [registry] });
    for (const labels of series) made.inc(labels, 0);
    return made;
  };
  const histogram = (name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram =>
    new Histogram({ name, help, buckets, labelNames, registers: [registry] });
  const by = (label: string, ...values: string[]): Record<string, string>[] =>
    values.map((value) => ({ [label]: value }));

  const ends = runTriggers.flatMap((trigger) =>
    ['succeeded', 'failed', 'cancelled'].map((status) => ({ trigger, status })),
  );
  const runs = counter('bridle_runs_total', 'Runs that have ended.', ends);
  const runSeconds = histogram(
    'bridle_run_duration_seconds',
    'From the start of a run to its end, waits included.',
    RUN_SECONDS,
    ['trigger'],
  );
  for (const trigger of runTriggers) runSeconds.zero({ trigger });
  const takeovers = counter('bridle_takeovers_total', 'Interrupted runs that this process went on with.');
  const calls = counter(
    'bridle_tool_calls_total',
    'Tool calls that passed the gate, retries included.',
    by('effect', 'read', 'write'),
  );
  const failedCalls = counter(
    'bridle_tool_call_failures_total',
    'Tool calls that came to nothing.',
    by('status', 'failed', 'refused'),
  );
  const credits = counter(
    'bridle_credits_total',
    'Credits charged, and returned for unsent calls.',
    by('type', 'charged', 'returned'),
  );
  const modelSteps = counter('bridle_model_steps_total', 'Answers of models.');
  const tokens = counter('bridle_tokens_total', 'Tokens of the model steps of runs.', by('type', 'input', 'output'));
  const commitSeconds = histogram('bridle_commit_duration_seconds', 'Commits of the journal.', COMMIT_SECONDS);
  const failedCommits = counter('bridle_commit_failures_total', 'Commits of the journal that failed.');
  const refusals = { python: 0 };

  function count({ header: { trigger }, state }: ObservedRun, event: RunEvent): void {
    switch (event.type) {
      case 'run.ended':
        runs.inc({ trigger, status: event.status });
        // It may have begun by another machine's clock.
        runSeconds.observe({ trigger }, Math.max(0, event.at - state.start) / 1000);
        break;
      case 'run.resumed':
        if (state.crashes > 0) takeovers.inc();
        break;
      case 'call.sent':
        calls.inc({ effect: event.effect });
        credits.inc({ type: 'charged' }, event.credits);
        break;
      case 'call.unsent':
        credits.inc({ type: 'returned' }, event.credits);
        break;
      case 'model.answered':
      case 'model.spent': {
        if (event.type === 'model.answered') modelSteps.inc();
        const { usage } = event.type === 'model.answered' ? event.reply : event;
        tokens.inc({ type: 'input' }, usage.input ?? 0);
        tokens.inc({ type: 'output' }, usage.output ?? 0);
        break;
      }
      case 'step.failed': {
        const step = state.steps.get(event.key);
        if (event.refused) failedCalls.inc({ status: 'refused' });
        else if (step?.type === 'call' || step?.sent) failedCalls.inc({ status: 'failed' });
        if (event.error.code === 'python_busy') refusals.python++;
        break;
      }
    }
  }

  monitor.addReader((run, stored) => {
    for (const { event } of stored) count(run, event);
  });
  monitor.onCommit = (milliseconds, failure) =>
    failure ? failedCommits.inc() : commitSeconds.observe(milliseconds / 1000);
  return { registry, refusals };
});
