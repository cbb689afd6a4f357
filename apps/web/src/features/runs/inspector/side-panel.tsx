import type { Step } from '@bridle/flow';
import { ArrowRightLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { StatusChip } from '../../../ui/status.tsx';
import { formatElapsed } from '../format-elapsed.ts';
import { StepDetail } from '../step-detail.tsx';
import { type InspectedRun, StepIcon, StepName } from '../step-name.tsx';
import { modelStepNumber, refusalLabel, workingTime } from '../steps.ts';
import { RunOverview } from './run-overview.tsx';

interface SidePanelProps extends InspectedRun {
  step: Step | undefined;
  onSelect: (key: string | undefined) => void;
}

function factsOf(step: Step): string {
  return [
    step.type === 'call' && `Step ${modelStepNumber(step)}`,
    step.type === 'model' && step.node,
    step.end !== undefined && step.status !== 'skipped' && formatElapsed(workingTime(step, step.end)),
    step.credits > 0 && plural(step.credits, 'credit'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The selected step, or the run's input and output when none is. */
export function SidePanel({ step, onSelect, ...inspected }: SidePanelProps): ReactNode {
  return (
    <aside aria-label="Details" className="flex w-80 shrink-0 flex-col border-l min-[1400px]:w-100">
      <header className="flex h-15 shrink-0 items-center gap-2.5 border-b px-4">
        <span className="flex size-8 shrink-0 items-center justify-center rounded-control bg-surface-hover *:size-4">
          {step ? <StepIcon {...inspected} step={step} /> : <ArrowRightLeft />}
        </span>
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <h2 className="flex min-w-0 text-lg font-semibold">
              {step ? <StepName {...inspected} step={step} /> : 'Input and output'}
            </h2>
            {step && step.status !== 'succeeded' && <StatusChip status={step.status}>{refusalLabel(step)}</StatusChip>}
          </div>
          <p className="truncate text-sm text-text-3">{step ? factsOf(step) : 'Pick a step to see what it did'}</p>
        </div>
        {step && (
          <Button size="sm" onClick={() => onSelect(undefined)}>
            Whole run
          </Button>
        )}
      </header>
      <div key={step?.key} className="min-h-0 flex-1 overflow-y-auto">
        {step ? (
          <StepDetail run={inspected.run} step={step} node={inspected.nodes.get(step.node)} />
        ) : (
          <RunOverview {...inspected} onSelect={onSelect} />
        )}
      </div>
    </aside>
  );
}
