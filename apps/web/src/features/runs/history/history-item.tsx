import type { RunSummary } from '@bridle/api';
import { runTraits } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { RotateCcw, TriangleAlert, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, formatElapsed, formatTime, plural } from '../../../format.ts';
import { Chip } from '../../../ui/chip.tsx';
import { StatusIcon, statusLooks } from '../../../ui/status.tsx';
import { MarkedText } from '../marked-text.tsx';
import { useRunsLocation } from '../use-runs-location.ts';

/** One run in the history, as a link to it. */
export function HistoryItem({ run }: { run: RunSummary }): ReactNode {
  const { slug, runId, search, placeOf } = useRunsLocation();
  const { id, status, startedAt, endedAt, summary, trigger, failedCalls, customer, retriedAs } = run;
  const setbacks = `${plural(failedCalls, 'call')} failed or refused`;
  const isQuiet = status === 'succeeded' || status === 'cancelled';
  const { label, shortLabel = label, isChatTurn } = runTraits[trigger];
  const origin = [!(isChatTurn || (slug ?? search.flow)) && run.flowName, shortLabel].filter(Boolean).join(' · ');
  return (
    <Link
      {...placeOf(id)}
      preload={false}
      className={clsx(
        'grid grid-cols-[auto_minmax(0,1fr)_auto_2.75rem] items-center gap-x-2 border-b px-3 py-1.5 text-sm -outline-offset-2',
        id === runId ? 'bg-accent-bg shadow-[inset_2px_0_var(--accent)]' : 'hover:bg-surface-sunken',
      )}
    >
      <StatusIcon status={status} />
      <span className="flex items-center gap-2">
        <time dateTime={startedAt} className="font-medium tabular-nums">
          {formatTime(startedAt)}
        </time>
        {failedCalls > 0 && (
          <span
            role="img"
            aria-label={setbacks}
            title={setbacks}
            className="flex items-center gap-0.5 text-xs text-failed"
          >
            <TriangleAlert className="size-3" />
            {formatCount(failedCalls)}
          </span>
        )}
      </span>
      <span className="text-text-2 tabular-nums">{formatElapsed(run.workingMs)}</span>
      <span className="text-right text-text-2 tabular-nums">{formatCount(run.credits)}</span>
      {(origin || customer !== null || retriedAs) && (
        <span className="col-span-3 col-start-2 flex flex-wrap items-center gap-x-2 text-text-2">
          {origin && <span className="truncate">{origin}</span>}
          {customer !== null && (
            <span title={`Customer ${customer}`} className="flex min-w-0 items-center gap-1">
              <UserRound role="img" aria-hidden={false} aria-label="Customer" className="size-3" />
              <span className="truncate">{customer}</span>
            </span>
          )}
          {retriedAs && (
            <Chip icon={RotateCcw} className="ml-auto">
              Retried
            </Chip>
          )}
        </span>
      )}
      <span
        title={summary}
        className={clsx(
          'col-span-3 col-start-2 wrap-anywhere',
          status === 'failed' ? 'line-clamp-3' : 'line-clamp-1',
          isQuiet ? 'text-text-3' : statusLooks[status].text,
        )}
      >
        {endedAt ? (
          <MarkedText text={summary || 'No input'} />
        ) : (
          [statusLooks[status].label, run.underWay ?? summary].filter(Boolean).join(': ')
        )}
      </span>
    </Link>
  );
}
