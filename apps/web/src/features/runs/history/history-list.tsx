import type { RunSummary } from '@bridle/api';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import { formatCount, formatDay, plural } from '../../../format.ts';
import { Kbd } from '../../../ui/kbd.tsx';
import { useRunsLocation } from '../use-runs-location.ts';
import { HistoryItem } from './history-item.tsx';
import { MOST_COUNTED, useRunCounts } from './use-run-counts.ts';
import { type RunHistory, useReadingOn } from './use-run-history.ts';
import { useRunKeys } from './use-run-keys.ts';

/** Until a row is drawn and measured. */
const RUN_HEIGHT = 67;
const DAY_HEIGHT = 28;
const dayRow = 'flex h-7 shrink-0 items-center gap-3 border-b bg-surface-sunken px-3 text-xs font-medium text-text-3';

function dayOf(run: RunSummary | undefined): string | undefined {
  return run && formatDay(run.startedAt);
}

/** The runs by day. It draws those in view, and asks for the next page as its end comes near. */
export function HistoryList({ runs, history }: { runs: RunSummary[]; history: RunHistory }): ReactNode {
  const { hasNextPage, isError } = history;
  const { runId, search } = useRunsLocation();
  const total = useRunCounts()(search.status ?? '');
  const scroller = useRef<HTMLDivElement>(null);
  const opensDay = (index: number): boolean => index > 0 && dayOf(runs[index]) !== dayOf(runs[index - 1]);
  const list = useVirtualizer({
    count: runs.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => runs[index]?.id ?? index, [runs]),
    estimateSize: (index) => RUN_HEIGHT + (opensDay(index) ? DAY_HEIGHT : 0),
    overscan: 8,
  });
  const inView = list.getVirtualItems();
  const isSearching = useReadingOn(history, inView.at(-1)?.index === runs.length - 1);
  const part =
    total && total < MOST_COUNTED
      ? `${formatCount(runs.length)} of ${plural(total, 'run')}`
      : `The newest ${plural(runs.length, 'run')}`;
  const extent = hasNextPage ? part : plural(runs.length, 'run');
  useRunKeys(runs);

  // Only a new choice scrolls the view; a refresh does not.
  useEffect(() => {
    const index = runs.findIndex(({ id }) => id === runId);
    if (index >= 0) list.scrollToIndex(index);
  }, [runId]);

  return (
    <>
      <div className={`${dayRow} border-t`}>
        <h2 className="flex-1">{dayOf(runs[list.range?.startIndex ?? 0])}</h2>
        <span title="Without waits for a person or a long delay">Working</span>
        <span>Credits</span>
      </div>
      <div ref={scroller} className="min-h-0 flex-1 basis-0 overflow-y-auto">
        <ul className="relative" style={{ height: list.getTotalSize() }}>
          {inView.map(({ key, index, start }) => (
            <li
              key={key}
              ref={list.measureElement}
              data-index={index}
              className="absolute inset-x-0 flex flex-col"
              style={{ top: start }}
            >
              {opensDay(index) && <h2 className={dayRow}>{dayOf(runs[index])}</h2>}
              {runs[index] && <HistoryItem run={runs[index]} />}
            </li>
          ))}
        </ul>
      </div>
      <footer className="flex h-12 shrink-0 items-center gap-1 border-t px-3 text-sm text-text-3">
        <span className="flex-1">
          {isError ? (
            <span role="alert" className="text-failed">
              Could not refresh
            </span>
          ) : (
            <span role="status">{isSearching ? 'Searching older runs…' : extent}</span>
          )}
        </span>
        <span className="flex items-center gap-1 max-lg:hidden">
          <Kbd>J</Kbd>
          <Kbd>K</Kbd> to move
        </span>
      </footer>
    </>
  );
}
