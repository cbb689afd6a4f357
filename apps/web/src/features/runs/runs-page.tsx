import { useNavigate } from '@tanstack/react-router';
import { History } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page } from '../../ui/page.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { FlowFilter, HistoryFilters } from './history/history-filters.tsx';
import { HistoryList } from './history/history-list.tsx';
import { useRunHistory } from './history/use-run-history.ts';
import { RunInspector } from './inspector/run-inspector.tsx';
import { useRunsLocation } from './use-runs-location.ts';

function Runs(): ReactNode {
  const { slug, runId, search, placeOf } = useRunsLocation();
  const history = useRunHistory({ ...search, flow: slug ?? search.flow });
  const navigate = useNavigate();
  const [attempt, setAttempt] = useState(0);
  const isFiltered = Boolean(search.q || search.since || search.status || search.flow);

  const newest = runId === undefined && !history.isPlaceholderData ? history.data?.[0]?.id : undefined;
  const open = useEffectEvent((id: string) => navigate({ ...placeOf(id), replace: true }));
  useEffect(() => {
    if (newest !== undefined) void open(newest);
  }, [newest]);

  return (
    <div className="flex min-h-0 flex-1 overflow-x-auto bg-surface">
      <nav aria-label="Run history" className="flex w-66 shrink-0 flex-col border-r min-[1400px]:w-74">
        <HistoryFilters />
        <QueryBoundary query={history}>
          {(runs) =>
            runs.length > 0 ? (
              <HistoryList
                key={[search.q, search.since, search.status, search.flow].join()}
                runs={runs}
                history={history}
              />
            ) : (
              <p className="border-t p-6 text-center text-text-3">
                {isFiltered ? 'No run matches these filters.' : 'No runs.'}
              </p>
            )
          }
        </QueryBoundary>
      </nav>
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
