import type { Services } from '../../services.ts';
import { inTime } from '../in-time.ts';
import type { Histogram } from './histogram.ts';

type Labels = Record<string, string>;

interface Sample {
  metricName?: string;
  labels: Labels;
  value: number;
}

/** A metric as prom-client's registry reads it. */
export interface Family {
  name: string;
  help: string;
  type: 'counter' | 'gauge' | 'histogram';
  values: Sample[];
}

const COUNT_MILLISECONDS = 2000;

function by(label: string, counts: Record<string, number>, labels: Labels = {}): Sample[] {
  return Object.entries(counts).map(([name, value]) => ({ labels: { ...labels, [label]: name }, value }));
}

function family(type: 'counter' | 'gauge', name: string, help: string, values: Sample[] | number): Family {
  return { type, name, help, values: typeof values === 'number' ? [{ labels: {}, value: values }] : values };
}

const counter = family.bind(null, 'counter');
const gauge = family.bind(null, 'gauge');

function histogram(name: string, help: string, series: [Labels, Histogram][]): Family {
  const values = series.flatMap(([labels, { bounds, counts, count, sum }]): Sample[] => {
    const bucket = (le: string, value: number): Sample => ({
      metricName: `${name}_bucket`,
      labels: { ...labels, le },
      value,
    });
    let upTo = 0;
    return [
      ...counts.map((within, index) => {
        upTo += within;
        return bucket(String(bounds[index]), upTo);
      }),
      bucket('+Inf', count),
      { metricName: `${name}_sum`, labels, value: sum },
      { metricName: `${name}_count`, labels, value: count },
    ];
  });
  return { type: 'histogram', name, help, values };
}

/** Left out while the database does not answer, which is when the rest is needed most. */
async function storedRuns({ store, engine, monitor }: Services): Promise<Family[]> {
  const counts = await inTime(COUNT_MILLISECONDS, store.vitals.countRuns(Date.now()));
  if (!counts) return [];
  // A lone process does not write its name on the runs that it has.
  const queued = Math.max(0, counts.due - (monitor.cluster.isShared ? 0 : engine.storedLiveCount));
  return [
    gauge('bridle_runs_waiting', 'Runs that wait for a person or a time, in the whole installation.', counts.waiting),
    gauge('bridle_runs_queued', 'Runs that wait for a process, in the whole installation.', queued),
  ];
}

/** Bridle's own metrics. Every label's values are fixed in the code. */
export async function families(services: Services): Promise<Family[]> {
  const stored = await storedRuns(services);
  const { engine, load, monitor } = services;
  const { tally } = monitor;
  const triggers = Object.entries(tally.byTrigger);
  const refusals = [...engine.capacity.capacities, ...Object.values(load)].flatMap((room) =>
    by('limit', room.refusals),
  );
  return [
    counter(
      'bridle_runs_total',
      'Runs that have ended.',
      triggers.flatMap(([trigger, { ended }]) => by('status', ended, { trigger })),
    ),
    histogram(
      'bridle_run_duration_seconds',
      'From the start of a run to its end, waits included.',
      triggers.map(([trigger, { seconds }]) => [{ trigger }, seconds]),
    ),
    gauge('bridle_runs_in_memory', 'Runs that this process is executing.', engine.liveCount),
    ...stored,
    counter('bridle_takeovers_total', 'Interrupted runs that this process went on with.', tally.takeovers),
    counter('bridle_tool_calls_total', 'Tool calls that passed the gate, retries included.', by('effect', tally.calls)),
    counter('bridle_tool_call_failures_total', 'Tool calls that came to nothing.', by('status', tally.failedCalls)),
    counter('bridle_credits_total', 'Credits charged, and returned for unsent calls.', by('type', tally.credits)),
    counter('bridle_model_steps_total', 'Answers of models.', tally.modelSteps),
    counter('bridle_tokens_total', 'Tokens of the model steps of runs.', by('type', tally.tokens)),
    counter('bridle_refusals_total', 'Refusals for lack of room.', [
      ...refusals,
      ...by('limit', { python: tally.pythonRefusals }),
    ]),
    histogram('bridle_commit_duration_seconds', 'Commits of the journal.', [[{}, tally.commitSeconds]]),
    counter('bridle_commit_failures_total', 'Commits of the journal that failed.', tally.failedCommits),
  ];
}
