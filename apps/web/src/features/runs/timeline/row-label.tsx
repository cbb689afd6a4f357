import type { AskedQuestion } from '@bridle/flow';
import { clsx } from 'clsx';
import { ChevronDown, CornerDownRight, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { StatusIcon, statusLooks } from '../../../ui/status.tsx';
import { decisionLabels } from '../decisions.ts';
import { marksOf } from '../step-marks.ts';
import { type InspectedRun, StepIcon, StepName } from '../step-name.tsx';
import { httpStatusOf, refusalLabel, tokensOf } from '../steps.ts';
import type { TimelineRow } from './timeline-rows.ts';

const remark = 'shrink-0 text-xs font-normal';

function hintOf({ step, nested, inside }: TimelineRow): string | undefined {
  if (inside) return inside.passes > 0 ? plural(inside.passes, 'pass', 'passes') : plural(inside.steps, 'step');
  const tokens = tokensOf(step);
  if (nested) return plural(nested.modelSteps, 'step');
  if (tokens) return plural(tokens, 'token');
  if (step.port !== undefined) return `took ${step.port}`;
  return httpStatusOf(step);
}

function WaitLabel({ question: { kind, answer } }: { question: AskedQuestion }): ReactNode {
  return (
    <>
      <Hand className="text-waiting" />
      <span className="truncate font-medium">{kind === 'approval' ? 'Approval wait' : 'Outcome unknown'}</span>{' '}
      {answer && <span className={clsx(remark, 'text-text-3')}>{decisionLabels[answer.decision].toLowerCase()}</span>}
    </>
  );
}

/** The icon, the name and the remarks of one row. */
export function RowLabel({
  row,
  onToggle,
  ...inspected
}: InspectedRun & { row: TimelineRow; onToggle: () => void }): ReactNode {
  const { step, question, nested, inside } = row;
  const failed = nested?.failedCalls ?? inside?.failedPasses ?? 0;
  if (question) return <WaitLabel question={question} />;
  const { status, retries } = step;
  const toggleLabel = inside ? 'Step into' : nested?.isOpen ? 'Collapse' : 'Expand';
  const isDimmed = step.type === 'model' || status === 'skipped';
  return (
    <>
      {status === 'succeeded' ? (
        <StepIcon {...inspected} step={step} />
      ) : (
        <span aria-hidden>
          <StatusIcon status={status} />
        </span>
      )}
      <span className={clsx('flex min-w-8', isDimmed ? 'text-text-2' : 'font-medium')}>
        <StepName {...inspected} step={step} />
      </span>{' '}
      {status !== 'succeeded' && (
        <span className={clsx(remark, statusLooks[status].text, step.end === undefined && nested && 'sr-only')}>
          {refusalLabel(step) ?? statusLooks[status].label}
        </span>
      )}{' '}
      <span
        className={clsx(
          'min-w-0 shrink-100 truncate text-xs text-text-3 empty:hidden',
          (status !== 'succeeded' || failed > 0) && '@max-xl:hidden',
        )}
      >
        {hintOf(row)}
      </span>{' '}
      {retries && <span className={clsx(remark, 'text-waiting')}>{plural(retries.length, 'retry', 'retries')}</span>}
      {failed > 0 && <span className={clsx(remark, 'text-failed')}>{formatCount(failed)} failed</span>}{' '}
      {marksOf(step).map(({ label, meaning }) => (
        <Chip
          key={label}
          title={meaning}
          tone={label === 'Handled' ? 'neutral' : 'accent'}
          className="h-4! px-1! text-2xs!"
        >
          {label}
        </Chip>
      ))}
      {(nested || inside) && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={toggleLabel}
          title={toggleLabel}
          className="-ml-1 shrink-0 rounded-chip p-1 text-text-3 hover:bg-surface-hover"
          onClick={(event) => {
            event.stopPropagation();
            onToggle();
          }}
        >
          {inside ? (
            <CornerDownRight className="size-3 text-accent" />
          ) : (
            <ChevronDown className={clsx('size-3', !nested?.isOpen && '-rotate-90')} />
          )}
        </button>
      )}
    </>
  );
}
