import { type RunState, type Step, stepsToRedo } from '@bridle/flow';
import { clsx } from 'clsx';
import { ArrowRightLeft, CornerDownRight, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { formatElapsed, plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { Chip } from '../../../ui/chip.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { StatusChip } from '../../../ui/status.tsx';
import { SideBySideButton } from '../data/side-by-side-button.tsx';
import { Note } from '../detail/part.tsx';
import { ErasedNote } from '../erased.tsx';
import { entryOf } from '../levels/level.ts';
import { pathLabel } from '../levels/ran-flows.ts';
import { creditsWithin, opensLevel } from '../levels/step-tree.ts';
import { StepDetail } from '../step-detail.tsx';
import { type InspectedRun, StepIcon, StepName } from '../step-name.tsx';
import { modelStepNumber, refusalLabel, workingTime } from '../steps.ts';
import { RunOverview } from './run-overview.tsx';

export interface SidePanelProps extends InspectedRun {
  isErased: boolean;
  step: Step | undefined;
  onSelect: (key: string | undefined) => void;
  /** Set if the run can be retried. */
  onRetry: (() => void) | undefined;
}

function factsOf({ steps }: RunState, step: Step): string {
  const credits = creditsWithin(steps, step);
  return [
    step.type === 'call' && `Step ${modelStepNumber(step)}`,
    step.type === 'model' && pathLabel(step.node),
    step.pass !== undefined && `Pass ${step.pass}`,
    step.end !== undefined && step.status !== 'skipped' && !step.isReused && formatElapsed(workingTime(step, step.end)),
    credits > 0 && plural(credits, 'credit'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The selected step, or the run's input and output when none is. */
export function SidePanel({ step, isErased, onSelect, onRetry, ...inspected }: SidePanelProps): ReactNode {
  const { run } = inspected;
  const canRetry = onRetry !== undefined;
  const redone = useMemo(() => (canRetry ? stepsToRedo(run) : undefined), [canRetry, run]);
  const entry = step && opensLevel(run.steps, step) ? entryOf(run.steps, step) : undefined;
  return (
    <aside
      aria-label="Details"
      className={clsx(
        'flex shrink-0 flex-col bg-surface max-lg:border-t lg:w-80 lg:border-l min-[87.5rem]:w-100',
        step && 'max-lg:sticky max-lg:bottom-0 max-lg:z-10 max-lg:max-h-[45dvh] max-lg:shadow-menu',
      )}
    >
      <header className="flex h-15 shrink-0 items-center gap-2.5 border-b px-4">
        <span className="flex size-8 shrink-0 items-center justify-center rounded-control bg-surface-hover *:size-4">
          {step ? <StepIcon {...inspected} step={step} /> : <ArrowRightLeft />}
        </span>
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <h2 className="flex min-w-0 text-lg font-semibold">
              {step ? <StepName {...inspected} step={step} /> : 'Input and output'}
            </h2>
            {step?.sent?.version !== undefined && <Chip>v{step.sent.version}</Chip>}
            {step && step.status !== 'succeeded' && <StatusChip status={step.status}>{refusalLabel(step)}</StatusChip>}
          </div>
          <p className="truncate text-sm text-text-3">{step ? factsOf(run, step) : 'Pick a step to see what it did'}</p>
        </div>
        {entry && (
          <Button size="sm" icon={CornerDownRight} onClick={() => onSelect(entry.key)}>
            Step into
          </Button>
        )}
        {step && (
          <IconButton size="sm" icon={X} label="Whole run" className="-mr-1" onClick={() => onSelect(undefined)} />
        )}
      </header>
      <div key={step?.key} className="min-h-0 flex-1 overflow-y-auto">
        {!isErased && <SideBySideButton run={run} step={step} nodes={inspected.nodes} />}
        {isErased ? (
          <ErasedNote errorCode={(step ?? run).error?.code} />
        ) : step ? (
          <StepDetail run={inspected.run} step={step} node={inspected.nodes.get(step.node)} />
        ) : (
          <RunOverview {...inspected} onSelect={onSelect} />
        )}
      </div>
      {step && redone?.has(step) && (
        <footer className="flex shrink-0 items-center justify-between gap-3 border-t px-4 py-3">
          <Note>A retry reuses the finished steps at no charge. A call that needs approval asks again.</Note>
          <Button needs="run" icon={RotateCcw} onClick={onRetry}>
            Retry from here
          </Button>
        </footer>
      )}
    </aside>
  );
}
