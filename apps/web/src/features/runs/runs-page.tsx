import { Link, useNavigate } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { ChevronLeft, History } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { FlowFilter, HistoryFilters } from './history/history-filters.tsx';
import { HistoryList } from './history/history-list.tsx';
import { NoRuns } from './history/no-runs.tsx';
import { useRunHistory } from './history/use-run-history.ts';
import { RunInspector } from './inspector/run-inspector.tsx';
import { useRunsLocation } from './use-runs-location.ts';

/** Tailwind's `lg`. */
const BESIDE_THE_LIST = '(min-width: 64rem)';

function Runs(): ReactNode {
  const { slug, runId, search, placeOf } = useRunsLocation();
  const history = useRunHistory({ ...search, flow: slug ?? search.flow });
  const navigate = useNavigate();
  const [attempt, setAttempt] = useState(0);
  const filters = [search.q, search.since, search.from, search.to, search.status, search.flow, search.customer];
  const isFiltered = filters.some(Boolean);

  const newest = runId === undefined && !history.isPlaceholderData ? history.data?.[0]?.id : undefined;
  const open = useEffectEvent((id: string) => navigate({ ...placeOf(id), replace: true }));
  useEffect(() => {
    // On a narrow screen a run takes the list's place, so none opens by itself.
    if (newest !== undefined && matchMedia(BESIDE_THE_LIST).matches) void open(newest);
  }, [newest]);

  return (
    <div className="flex min-h-0 flex-1 overflow-x-auto bg-surface max-lg:flex-col">
      <nav
        aria-label="Run history"
        className={clsx(
          'flex flex-col max-lg:flex-1 lg:w-66 lg:shrink-0 lg:border-r min-[87.5rem]:w-74',
          runId !== undefined && 'max-lg:hidden',
        )}
      >
        <HistoryFilters />
        <QueryBoundary query={history}>
          {(runs) =>
            runs.length > 0 ? (
              <HistoryList key={[...filters, search.replays].join()} runs={runs} history={history} />
            ) : (
              <NoRuns history={history} isFiltered={isFiltered} />
            )
          }
        </QueryBoundary>
      </nav>
      {runId !== undefined && (
        <Link
          {...placeOf(undefined)}
          className="flex h-10 shrink-0 items-center gap-1 border-b px-3 text-text-2 lg:hidden"
        >
          <ChevronLeft /> All runs
        </Link>
      )}
      {runId !== undefined && !history.isPending && (
        <RunInspector
          key={`${runId}/${attempt}`}
          id={runId}
          listed={history.data?.find(({ id }) => id === runId)}
          onRetry={() => setAttempt(attempt + 1)}
        />
      )}
      {runId === undefined && history.data?.length === 0 && !isFiltered && (
        <EmptyState icon={History} title="Nothing has run yet">
          Test a flow or call its endpoint. The run appears here, with every step and what it cost.
        </EmptyState>
      )}
    </div>
  );
}

/** The history of runs beside the inspector, for one flow or for all. */
export function RunsPage(): ReactNode {
  const { slug } = useRunsLocation();
  if (slug !== undefined) return <Runs key={slug} />;
  return (
    <Page title="Runs" meta={<FlowFilter />} layout="full">
      <Runs />
    </Page>
  );
}
