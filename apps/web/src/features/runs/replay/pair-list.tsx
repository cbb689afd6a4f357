import type { Step } from '@bridle/flow';
import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';
import { Chip } from '../../../ui/chip.tsx';
import { StatusIcon } from '../../../ui/status.tsx';
import { type InspectedRun, StepName } from '../step-name.tsx';
import type { Pair } from './pair-steps.ts';

export interface Sides {
  /** Missing if it could not be read: a test case outlives the run that it was made of. */
  recorded: InspectedRun | undefined;
  replayed: InspectedRun;
}

interface PairListProps extends Sides {
  pairs: Pair[];
  selected: string | undefined;
  onSelect: (key: string) => void;
}

const ROW_HEIGHT = 28;
const halves = 'grid grid-cols-2 items-center gap-4 px-4';

function Half({ step, of, depth }: { step?: Step; of?: InspectedRun; depth: number }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5" style={{ paddingLeft: `${depth}rem` }}>
      {step && of ? (
        <>
          <StatusIcon status={step.status} />
          <StepName {...of} step={step} />
          {step.pass !== undefined && <span className="text-xs text-text-3">#{step.pass}</span>}
        </>
      ) : (
        <span className="text-text-3">–</span>
      )}
    </span>
  );
}

/** The steps of both runs, side by side. Only the rows in view are drawn. */
export function PairList({ pairs, recorded, replayed, selected, onSelect }: PairListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: pairs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const selectedIndex = pairs.findIndex(({ key }) => key === selected);
  useEffect(() => {
    if (selectedIndex >= 0) list.scrollToIndex(selectedIndex);
  }, [selectedIndex, list]);
  return (
    <>
      <div className={clsx(halves, 'h-7.5 shrink-0 border-y bg-surface-sunken text-xs font-medium text-text-3')}>
        <span>Recorded run</span>
        <span>Replay on draft</span>
      </div>
      <div ref={scroller} className="max-h-[min(22rem,36vh)] shrink-0 overflow-y-auto border-b">
        <ul aria-label="Steps of both runs" className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const pair = pairs[index] as Pair;
            const isSelected = index === selectedIndex;
            return (
              <li key={pair.key} className="absolute inset-x-0" style={{ top: start }}>
                <button
                  type="button"
                  aria-current={isSelected}
                  onClick={() => onSelect(pair.key)}
                  className={clsx(
                    halves,
                    'h-7 w-full text-left text-sm -outline-offset-2',
                    isSelected ? 'bg-accent-bg shadow-[inset_2px_0_var(--accent)]' : 'hover:bg-surface-hover/60',
                  )}
                >
                  <Half step={pair.recorded} of={recorded} depth={pair.depth} />
                  <span className="flex min-w-0 items-center justify-between gap-2">
                    <Half step={pair.replayed} of={replayed} depth={pair.depth} />
                    {pair.difference && (
                      <Chip tone={pair.isParting ? 'waiting' : 'neutral'} className="max-w-1/2!">
                        {pair.difference.label}
                      </Chip>
                    )}
                  </span>
                </button>
              </li>
            );
          })}
        </ul>
      </div>
    </>
  );
}
