import type { Step } from '@bridle/flow';
import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { type InspectedRun, StepName } from '../step-name.tsx';
import type { Level } from './level.ts';
import { PassStepper } from './pass-stepper.tsx';

interface LevelBarProps extends InspectedRun {
  flowName: string;
  levels: Level[];
  step: Step;
  onSelect: (key: string) => void;
}

/** Where in the run the view is, with the way back out, and through the passes of the nearest loop. */
export function LevelBar({ flowName, levels, step, onSelect, ...inspected }: LevelBarProps): ReactNode {
  const loop = levels.findLast(({ pass }) => pass !== undefined);
  const nameOf = (level: Level | undefined): ReactNode =>
    level ? (
      <>
        <StepName {...inspected} step={level.within} />
        {level.pass !== undefined && <span className="font-normal text-text-3 tabular-nums">#{level.pass}</span>}
      </>
    ) : (
      <span className="truncate">{flowName}</span>
    );
  return (
    <div className="flex min-h-9 shrink-0 flex-wrap items-center justify-between gap-x-4 gap-y-1 border-b px-4 py-1 text-sm">
      <nav aria-label="Place in the run" className="flex min-w-0 flex-wrap items-center gap-1">
        {levels.map(({ within }, index) => (
          <Fragment key={within.key}>
            <button
              type="button"
              className="flex min-h-6 min-w-0 items-center gap-1 text-text-2 hover:text-text hover:underline"
              onClick={() => onSelect(within.key)}
            >
              {nameOf(levels[index - 1])}
            </button>
            <ChevronRight className="size-3 text-text-3" />
          </Fragment>
        ))}
        <span aria-current="location" className="flex min-w-0 gap-1 font-semibold">
          {nameOf(levels.at(-1))}
        </span>
      </nav>
      {loop?.pass !== undefined && (
        <PassStepper steps={inspected.run.steps} within={loop.within} pass={loop.pass} {...{ step, onSelect }} />
      )}
    </div>
  );
}
