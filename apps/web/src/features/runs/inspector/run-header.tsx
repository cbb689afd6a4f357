import type { RunSummary } from '@bridle/api';
import { type RunState, runTraits } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatCount, formatDayAndTime, formatElapsed } from '../../../format.ts';
import { StatusChip } from '../../../ui/status.tsx';
import { timeSpent } from '../timeline/time-scale.ts';
import { useRunClock } from '../use-now.ts';
import { useRunsLocation } from '../use-runs-location.ts';
import { ConversationLink } from './conversation-link.tsx';

function Origin({ summary }: { summary: RunSummary }): ReactNode {
  const { trigger, flow, flowName, version } = summary;
  const { slug } = useRunsLocation();
  const { label, labelWithoutFlow, request, isToolTest, isChatTurn } = runTraits[trigger];
  if (isToolTest) return label;
  if (labelWithoutFlow && flowName === null) return labelWithoutFlow;
  if (isChatTurn) return <ConversationLink runId={summary.id} />;
  const name = flow ? (
    <Link to="/flows/$slug" params={{ slug: flow }} className="hover:text-text hover:underline">
      {flowName}
    </Link>
  ) : (
    (flowName ?? 'Deleted flow')
  );
  return (
    <>
      {slug === undefined && <>{name} · </>}
      {version === null ? 'Draft · ' : `v${version} · `}
      {request && flow ? <code className="text-xs">{request(flow)}</code> : label}
    </>
  );
}

function Figures({ run }: { run: RunState }): ReactNode {
  const { working, waiting } = timeSpent(run, useRunClock(run.status));
  const figures = {
    Working: formatElapsed(working),
    Waiting: waiting > 0 ? formatElapsed(waiting) : '–',
    Tokens: formatCount(run.tokens.input + run.tokens.output),
    Credits: formatCount(run.credits),
  };
  return (
    <dl className="flex gap-6 whitespace-nowrap">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="text-xs text-text-3">{name}</dt>
          <dd className="font-semibold tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

interface RunHeaderProps {
  summary: RunSummary;
  run: RunState;
  /** What can be done with it. */
  children: ReactNode;
}

/** Which run this is, and what it took. */
export function RunHeader({ summary, run, children }: RunHeaderProps): ReactNode {
  const { id, customer } = summary;
  return (
    <header className="flex min-h-16 shrink-0 flex-wrap items-center gap-x-6 gap-y-2 border-b px-4 py-2">
      <div className="min-w-0 flex-1 basis-80">
        <div className="flex items-center gap-2">
          <h2 className="truncate font-mono text-lg font-semibold">{id}</h2>
          <StatusChip role="status" aria-label="Run status" status={run.status} />
        </div>
        <p className="mt-0.5 text-sm text-text-3 wrap-anywhere">
          {formatDayAndTime(run.start)} · <Origin summary={summary} />
          {customer !== null && (
            <>
              {' · '}
              <Link to="/runs" search={{ customer }} className="inline-block hover:text-text hover:underline">
                Customer {customer}
              </Link>
            </>
          )}
        </p>
      </div>
      <Figures run={run} />
      {children}
    </header>
  );
}
