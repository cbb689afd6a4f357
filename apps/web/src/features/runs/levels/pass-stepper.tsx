import type { RunState, Step } from '@bridle/flow';
import { ChevronLeft, ChevronRight, CircleX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Input } from '../../../ui/input.tsx';
import { stepsAt } from './level.ts';
import { passesOf, wentWrong } from './step-tree.ts';

interface PassStepperProps {
  steps: RunState['steps'];
  within: Step;
  pass: number;
  /** The step in view, whose place is kept from pass to pass. */
  step: Step;
  onSelect: (key: string) => void;
}

/** Moves through the passes of a loop. */
export function PassStepper({ steps, within, pass, step, onSelect }: PassStepperProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const { count, failed } = passesOf(steps, within);
  const nextFailed = failed.find((other) => other > pass) ?? failed[0];

  function goTo(wanted: number): void {
    const other = Math.min(Math.max(wanted, 0), count - 1);
    const samePlace = step.key.replace(`${within.key}/${pass}/`, `${within.key}/${other}/`);
    const target = steps.get(samePlace) ?? stepsAt(steps, { within, pass: other })[0];
    if (target) onSelect(target.key);
  }

  function goToTyped(): void {
    const digits = typed?.replace(/[\s,]/g, '') ?? '';
    if (/^\d+$/.test(digits)) goTo(Number(digits));
    setTyped(undefined);
  }

  function goToFailed(): void {
    const target = stepsAt(steps, { within, pass: nextFailed }).find(wentWrong);
    if (target) onSelect(target.key);
  }

  return (
    <fieldset aria-label="Passes" className="flex items-center gap-1 whitespace-nowrap text-text-3">
      <IconButton
        size="sm"
        icon={ChevronLeft}
        label="Previous pass"
        disabled={pass === 0}
        onClick={() => goTo(pass - 1)}
      />
      Pass
      <Input
        aria-label="Pass number"
        inputMode="numeric"
        className="h-6! w-14! px-1! text-center text-sm text-text tabular-nums"
        value={typed ?? String(pass)}
        onText={setTyped}
        onBlur={goToTyped}
        onKeyDown={(event) => event.key === 'Enter' && goToTyped()}
      />
      <span className="tabular-nums">of 0–{formatCount(count - 1)}</span>
      <IconButton
        size="sm"
        icon={ChevronRight}
        label="Next pass"
        disabled={pass === count - 1}
        onClick={() => goTo(pass + 1)}
      />
      {failed.length > 0 && (
        <Button repeatable size="sm" icon={CircleX} className="text-text [&>svg]:text-failed" onClick={goToFailed}>
          Next failed <span className="font-normal text-text-3">{formatCount(failed.length)}</span>
        </Button>
      )}
    </fieldset>
  );
}
