import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatCount, formatElapsed } from '../../../format.ts';
import type { InspectedRun } from '../step-name.tsx';
import { type Span, workingSpan } from '../steps.ts';
import { RowLabel } from './row-label.tsx';
import type { TimeScale } from './time-scale.ts';
import type { TimelineRow } from './timeline-rows.ts';
import { Bar, columns } from './track.tsx';

interface TimelineItemProps extends InspectedRun {
  id: string;
  row: TimelineRow;
  scale: TimeScale;
  now: number;
  top: number;
  isSelected: boolean;
  onSelect: () => void;
  onToggle: () => void;
}

function spanOf({ step, question }: TimelineRow, now: number): Span | undefined {
  if (question) return { start: question.askedAt, end: question.answer?.at ?? step.end ?? now };
  const isUnanswered = step.questions?.some(({ kind, answer }) => kind === 'approval' && !answer);
  return step.status === 'skipped' || step.isReused || isUnanswered ? undefined : workingSpan(step, now);
}

/** One row of the timeline. */
export function TimelineItem({
  id,
  row,
  scale,
  now,
  top,
  isSelected,
  onSelect,
  ...label
}: TimelineItemProps): ReactNode {
  const span = spanOf(row, now);
  const canCost = !row.question && row.step.type !== 'model';
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys, and names its active row
    <div
      id={id}
      role="treeitem"
      tabIndex={-1}
      aria-level={row.depth + 1}
      aria-selected={isSelected}
      aria-expanded={row.nested?.isOpen}
      onClick={onSelect}
      onDoubleClick={row.inside && label.onToggle}
      style={{ top }}
      className={clsx(
        columns,
        'absolute inset-x-0 h-7 cursor-pointer text-sm outline-none',
        isSelected ? 'bg-accent-bg shadow-[inset_2px_0_var(--accent)]' : 'hover:bg-surface-hover/60',
      )}
    >
      <div
        className={clsx(
          'flex h-full items-center gap-1.5',
          row.depth > 0 && 'ml-1.5 border-l border-border-strong pl-3',
        )}
      >
        <RowLabel row={row} {...label} />
      </div>
      <div className="relative flex h-full items-center">{span && <Bar row={row} span={span} scale={scale} />}</div>
      <div className="text-right whitespace-nowrap text-text-2 tabular-nums">
        {span ? formatElapsed(span.end - span.start) : '–'}
      </div>
      <div className={clsx('text-right tabular-nums', row.credits > 0 ? 'font-medium' : 'text-text-3')}>
        {canCost && (span || row.step.isReused ? formatCount(row.credits) : '–')}
      </div>
    </div>
  );
}
