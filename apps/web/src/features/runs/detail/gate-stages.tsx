import type { Step } from '@bridle/flow';
import { clsx } from 'clsx';
import { Check, Hand, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { stagesOf } from './stages.ts';

const looks = {
  passed: { icon: Check, name: 'Passed', colour: 'text-text-2 [&>svg]:text-succeeded' },
  stopped: { icon: X, name: 'Stopped at', colour: 'font-medium text-failed' },
  waiting: { icon: Hand, name: 'Waiting at', colour: 'font-medium text-waiting' },
  unreached: { icon: Minus, name: 'Not reached', colour: 'text-text-3' },
};

/** The gate's stages, as one call went through them. */
export function GateStages({ step }: { step: Step }): ReactNode {
  const stages = stagesOf(step);
  return (
    <ol
      aria-label="Gate"
      className={clsx(
        'shrink-0 gap-x-2 gap-y-1 border-b px-4 py-2 text-sm',
        stages.length > 5 ? 'grid grid-cols-3' : 'flex flex-wrap justify-between',
      )}
    >
      {stages.map(({ label, state }) => {
        const { icon: Icon, name, colour } = looks[state];
        return (
          <li key={label} aria-label={`${name}: ${label}`} className={clsx('flex items-center gap-1', colour)}>
            <Icon className="size-3" />
            {label}
          </li>
        );
      })}
    </ol>
  );
}
