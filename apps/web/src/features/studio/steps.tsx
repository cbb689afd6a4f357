import { clsx } from 'clsx';
import { Check, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

const steps = ['Import', 'Review', 'Shape', 'Publish'] as const;

/** Where a tool stands on its way to a version. `done` has a flag for each step. */
export function Steps({ done }: { done: readonly boolean[] }): ReactNode {
  const current = done[steps.length - 1] ? -1 : steps.findIndex((_, index) => !done[index]);
  return (
    <ol aria-label="Steps" className="flex items-center gap-3">
      {steps.map((step, index) => (
        <li
          key={step}
          aria-current={index === current ? 'step' : undefined}
          className={clsx('flex items-center gap-1.5 font-medium', !done[index] && index !== current && 'text-text-3')}
        >
          {index > 0 && <ChevronRight className="mr-1.5 text-text-3" />}
          <span
            className={clsx(
              'flex size-4.5 items-center justify-center rounded-pill text-xs',
              done[index] && 'bg-succeeded-bg text-succeeded',
              index === current && 'bg-primary text-on-primary',
              !done[index] && index !== current && 'border border-border-control',
            )}
          >
            {done[index] ? <Check role="img" aria-label="Done" className="size-3" strokeWidth={3} /> : index + 1}
          </span>
          <span className={clsx(index !== current && 'max-xl:sr-only')}>{step}</span>
        </li>
      ))}
    </ol>
  );
}
