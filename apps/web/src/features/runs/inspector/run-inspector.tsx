import { hasEnded } from '@bridle/flow';
import type { RunSummary } from '@bridle/flow/api';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { api } from '../../../api.ts';
import { ErrorState } from '../../../ui/error-state.tsx';
import { Loading } from '../../../ui/loading.tsx';
import { RunApprovals } from '../../approvals/run-approvals.tsx';
import { RunIdContext } from '../run-id-context.ts';
import { stepOfNode } from '../steps.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { useLiveRun } from '../use-live-run.ts';
import { useRunsLocation } from '../use-runs-location.ts';
import { CreditsPerNode } from './credits-per-node.tsx';
import { PathTaken } from './path-taken.tsx';
import { RunHeader } from './run-header.tsx';
import { SidePanel } from './side-panel.tsx';

interface RunInspectorProps {
  id: string;
  /** The run's line in the history, which saves reading it whole a second time. */
  listed: RunSummary | undefined;
  onRetry: () => void;
}

/** One run, live. Mount it afresh for each. */
export function RunInspector({ id, listed, onRetry }: RunInspectorProps): ReactNode {
  const { search, setSearch } = useRunsLocation();
  const live = useLiveRun(id);
  const [known] = useState(listed);
  const record = useQuery({
    queryKey: ['GET /api/runs/:id', id],
    queryFn: () => api.call('GET /api/runs/:id', { id }),
    enabled: !known,
    refetchOnWindowFocus: false,
  });
  const flow = useQuery({
    queryKey: ['GET /api/runs/:id/flow', id],
    queryFn: () => api.call('GET /api/runs/:id/flow', { id }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const nodes = useMemo(() => new Map(flow.data?.nodes.map((node) => [node.id, node])), [flow.data]);

  const { run } = live;
  const summary = known ?? record.data;
  const error = live.error ?? (summary ? null : record.error);
  if (error) return <ErrorState title="This run could not be loaded" error={error} onRetry={onRetry} />;
  // A run that is over is not shown as running while its events are still being read.
  if (!run || !summary || flow.isPending || (hasEnded(summary.status) && !hasEnded(run.status))) return <Loading />;

  const step = run.steps.get(search.step ?? '');
  const select = (key: string | undefined): void => setSearch({ step: key });
  return (
    <article aria-label="Run" className="flex min-w-190 flex-1 flex-col">
      <RunHeader summary={summary} run={run} />
      <RunApprovals runId={id} isOver={hasEnded(run.status)} />
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <PathTaken
            flow={flow}
            run={run}
            selected={step?.node}
            onSelect={(node) => select(stepOfNode(run, node)?.key)}
          />
          <Timeline run={run} nodes={nodes} selected={step?.key} onSelect={select} />
          <CreditsPerNode run={run} nodes={nodes} />
        </div>
        <RunIdContext value={id}>
          <SidePanel run={run} nodes={nodes} step={step} onSelect={select} />
        </RunIdContext>
      </div>
    </article>
  );
}
