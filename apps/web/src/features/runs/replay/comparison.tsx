import { hasEnded, hasOutput, type Json } from '@bridle/flow';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Loading } from '../../../ui/loading.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useRanFlows } from '../inspector/use-ran-flows.ts';
import { nodesOf, pathLabel } from '../levels/ran-flows.ts';
import { MarkedText } from '../marked-text.tsx';
import { type InspectedRun, StepName } from '../step-name.tsx';
import { useLiveRun } from '../use-live-run.ts';
import { useRunsLocation } from '../use-runs-location.ts';
import { differenceIn, resultOf } from './difference.ts';
import { PairList, type Sides } from './pair-list.tsx';
import { firstParting, type Pair, pairSteps } from './pair-steps.ts';
import { SideBySide } from './side-by-side.tsx';

function pairsOf({ recorded, replayed }: Sides): Pair[] {
  const pairs = pairSteps(recorded?.run.steps ?? new Map(), replayed.run.steps);
  if (recorded) return pairs;
  const why = 'The recording has no answer to this request.';
  return pairs.map(({ difference, ...pair }) => {
    const isParting = pair.replayed?.status === 'diverged';
    return { ...pair, isParting, difference: isParting ? { ...difference, label: 'Other request', why } : undefined };
  });
}

function PairDetail({ pair, recorded, replayed }: Sides & { pair: Pair }): ReactNode {
  const { difference } = pair;
  const step = pair.replayed ?? pair.recorded;
  const aspect = useMemo(
    () =>
      difference?.aspect ?? { title: 'Result', recorded: resultOf(pair.recorded), replayed: resultOf(pair.replayed) },
    [pair, difference],
  );
  return (
    <section aria-label="Difference" className="grid grid-cols-1 gap-3">
      <header>
        <h2 className="flex items-baseline gap-2 text-lg font-semibold">
          {step && <StepName {...(pair.replayed ? replayed : (recorded ?? replayed))} step={step} />}
          {pair.depth > 0 && <code className="truncate text-sm font-normal text-text-3">{pair.key}</code>}
        </h2>
        <p className="text-text-2 wrap-anywhere">
          <MarkedText text={difference?.why ?? (recorded ? 'The same in both runs.' : '')} />
          {pair.replayed?.status === 'diverged' && ' No recorded answer fits, so this path stopped here.'}
        </p>
      </header>
      <SideBySide aspect={aspect} />
    </section>
  );
}

function Compared({ recorded, replayed, whyMissing }: Sides & { whyMissing?: string }): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const pairs = useMemo(() => pairsOf({ recorded, replayed }), [recorded, replayed]);
  const output = useMemo(() => {
    const outcomeOf = ({ run }: InspectedRun): Json | undefined => (hasOutput(run) ? run.output : undefined);
    return { title: 'Output', recorded: recorded && outcomeOf(recorded), replayed: outcomeOf(replayed) };
  }, [recorded, replayed]);
  const isOutputSame = useMemo(() => !differenceIn(output), [output]);
  const first = firstParting(pairs);
  const pair = pairs.find(({ key }) => key === search.step) ?? first;
  const next = pairs.slice(pair ? pairs.indexOf(pair) + 1 : 0).find(({ isParting }) => isParting) ?? first;
  const place = first && pathLabel((first.replayed ?? first.recorded)?.node ?? '');
  const verdict = [
    !recorded && `The recorded run could not be read, so only the replay is shown. ${whyMissing}`,
    first ? `The two runs part at ${place}.` : recorded && 'Every step is the same as in the recorded run.',
    replayed.run.error?.code === 'diverged' && replayed.run.error.detail,
    output.replayed === undefined
      ? 'The replay gave no output.'
      : recorded && `The output ${isOutputSame ? 'is the same' : 'differs'}.`,
  ];
  return (
    <section aria-label="Comparison" className="flex flex-1 flex-col lg:min-h-0">
      <div className="flex shrink-0 flex-wrap items-center gap-2 px-4 py-2.5">
        <Notice tone={first ? 'waiting' : recorded ? 'succeeded' : 'neutral'} className="flex-1 basis-60">
          {verdict.filter(Boolean).join(' ')}
        </Notice>
        {next && next !== pair && (
          <Button repeatable icon={ArrowDown} onClick={() => setSearch({ step: next.key })}>
            Next difference
          </Button>
        )}
      </div>
      <PairList {...{ pairs, recorded, replayed }} selected={pair?.key} onSelect={(step) => setSearch({ step })} />
      <div className="grid flex-1 grid-cols-1 content-start gap-5 p-4 lg:min-h-0 lg:overflow-y-auto">
        {pair && <PairDetail key={pair.key} {...{ pair, recorded, replayed }} />}
        <section aria-label="Output of both runs" className="grid grid-cols-1 gap-2">
          <h2 className="text-lg font-semibold">Output</h2>
          <SideBySide aspect={output} />
        </section>
      </div>
    </section>
  );
}

/** A replay beside the run that it replays, opened where the two first part. */
export function Comparison({ run, nodes }: InspectedRun): ReactNode {
  const { run: before, error } = useLiveRun(run.basedOn);
  const ran = useRanFlows(run.basedOn ?? '');
  const replayed = useMemo(() => ({ run, nodes }), [run, nodes]);
  const recorded = useMemo(
    () =>
      before && hasEnded(before.status)
        ? { run: before, nodes: ran.data ? nodesOf(ran.data, before) : nodes }
        : undefined,
    [before, ran.data, nodes],
  );
  if (!hasEnded(run.status)) return <Loading label="Replaying" />;
  if (!recorded && !error) return <Loading />;
  return <Compared recorded={recorded} replayed={replayed} whyMissing={error?.message} />;
}
