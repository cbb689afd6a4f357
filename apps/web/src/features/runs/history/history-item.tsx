import type { RunSummary } from '@bridle/flow/api';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, formatTime, plural } from '../../../format.ts';
import { StatusIcon, statusLooks } from '../../../ui/status.tsx';
import { formatElapsed } from '../format-elapsed.ts';
import { triggerNames } from '../trigger-names.ts';
import { useNow } from '../use-now.ts';
import { useRunsLocation } from '../use-runs-location.ts';

/** One run in the history, as a link to it. */
export function HistoryItem({ run }: { run: RunSummary }): ReactNode {
  const { slug, runId, search, placeOf } = useRunsLocation();
  const { id, status, startedAt, endedAt, summary, trigger, failedCalls } = run;
  const now = useNow(endedAt ? false : 1000);
  const duration = (endedAt ? Date.parse(endedAt) : now) - Date.parse(startedAt);
  const setbacks = `${plural(failedCalls, 'call')} failed or refused`;
  const isQuiet = status === 'succeeded' || status === 'cancelled';
  const labels = [
    !(slug ?? search.flow) && run.flowName,
    trigger === 'test' || trigger === 'tool' ? 'Test' : trigger !== 'endpoint' && triggerNames[trigger],
  ];
  const origin = trigger === 'chat' ? 'Chat' : labels.filter(Boolean).join(' · ');
  return (
    <Link
      {...placeOf(id)}
      preload={false}
      className={clsx(
        'grid h-full grid-cols-[auto_minmax(0,1fr)_auto_2.75rem] content-center items-center gap-x-2 border-b px-3 text-sm -outline-offset-2',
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
      <span className="text-text-2 tabular-nums">{formatElapsed(duration)}</span>
      <span className="text-right text-text-2 tabular-nums">{formatCount(run.credits)}</span>
      <span className={clsx('col-span-3 col-start-2 truncate', isQuiet ? 'text-text-3' : statusLooks[status].text)}>
        {origin && <span className="text-text-2">{origin} · </span>}
        {endedAt
          ? summary || 'No input'
          : [statusLooks[status].label, run.underWay ?? summary].filter(Boolean).join(': ')}
      </span>
    </Link>
  );
}
