import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChartNoAxesColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { stringifySearch } from '../../../shell/search.ts';
import { Card } from '../../../ui/card.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { ExportButton, UsageFrame } from '../usage-frame.tsx';
import { Breakdown } from './breakdown.tsx';
import { Filters } from './filters.tsx';
import { OverTime } from './over-time.tsx';
import { dimensions, type UsageSearch, usageQuery } from './usage-search.ts';

/** The most groups that the server lists. */
const GROUPS = 100;

/** What was spent and run over time, and by whom. */
export function OverviewPage(): ReactNode {
  const search = useSearch({ from: '/shell/usage' });
  const navigate = useNavigate();
  const query = usageQuery(search);
  const report = useQuery({
    queryKey: ['GET /api/usage', query],
    // A report stays in view while the next loads, so it carries what it answers.
    queryFn: async ({ signal }) => ({ ...(await api.call('GET /api/usage', { query, signal })), asked: query }),
    placeholderData: keepPreviousData,
  });
  const change = (changed: UsageSearch): void => void navigate({ to: '/usage', search: { ...search, ...changed } });
  const dimension = (
    <Segmented aria-label="Break down by" value={query.by} options={dimensions} onChange={(by) => change({ by })} />
  );
  return (
    <UsageFrame actions={<ExportButton href={`/api/usage.csv${stringifySearch(query)}`} />}>
      <Filters search={search} onChange={change} />
      <div aria-busy={report.isPlaceholderData} className="flex flex-col gap-4 transition-opacity aria-busy:opacity-60">
        <QueryBoundary query={report}>
          {({ total, series, groups, asked }) =>
            series.some(({ credits, tokens, runs }) => credits || tokens || runs) ? (
              <>
                <OverTime total={total} series={series} interval={asked.interval} />
                <Card title="By" hint={dimension}>
                  <Breakdown groups={groups} by={asked.by} search={search} />
                  {groups.length === GROUPS && (
                    <p className="border-t px-4 py-2 text-sm text-text-3">
                      These are the {GROUPS} that spent most. The export has them all.
                    </p>
                  )}
                </Card>
              </>
            ) : (
              <Card>
                <EmptyState icon={ChartNoAxesColumn} title="No usage in this time">
                  {asked.flow || asked.key || asked.customer
                    ? 'Choose a longer time, or clear the filters.'
                    : 'Run a flow, and its credits, tokens and time are charted here.'}
                </EmptyState>
              </Card>
            )
          }
        </QueryBoundary>
      </div>
    </UsageFrame>
  );
}
