import { hasEnded, type RunState } from '@bridle/flow';
import type { RunSummary } from '@bridle/flow/api';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleStop, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { formatCount, formatDayAndTime } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { downloadJson } from '../../../ui/download-json.ts';
import { StatusChip } from '../../../ui/status.tsx';
import { toast } from '../../../ui/toast.tsx';
import { formatElapsed } from '../format-elapsed.ts';
import { timeSpent } from '../timeline/time-scale.ts';
import { useRunClock } from '../use-now.ts';
import { ConversationLink } from './conversation-link.tsx';

function Origin({ summary }: { summary: RunSummary }): ReactNode {
  const { trigger, flow, flowName, version } = summary;
  if (trigger === 'tool') return 'Tool test';
  if (trigger === 'chat') return <ConversationLink runId={summary.id} />;
  return (
    <>
      {flow ? (
        <Link to="/flows/$slug" params={{ slug: flow }} className="hover:text-text hover:underline">
          {flowName}
        </Link>
      ) : (
        (flowName ?? 'Deleted flow')
      )}
      {` · ${version === null ? 'Draft' : `v${version}`} · `}
      {trigger === 'test' ? 'Test run' : flow ? <code className="text-xs">POST /run/{flow}</code> : 'Endpoint'}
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
    <dl className="flex gap-7 whitespace-nowrap">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="text-xs text-text-3">{name}</dt>
          <dd className="font-semibold tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Which run this is, what it took, and what can be done with it. */
export function RunHeader({ summary, run }: { summary: RunSummary; run: RunState }): ReactNode {
  const { id, customer } = summary;
  const [isCancelling, setCancelling] = useState(false);
  const exporting = useMutation({
    mutationFn: async () => downloadJson(await api.call('GET /api/runs/:id', { id }), id),
    onError: ({ message }) => toast(message, { tone: 'failed' }),
  });
  return (
    <header className="flex h-16 shrink-0 items-center gap-7 border-b px-4">
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <h2 className="truncate font-mono text-lg font-semibold">{id}</h2>
          <StatusChip role="status" aria-label="Run status" status={run.status} />
        </div>
        <p className="mt-0.5 truncate text-sm text-text-3">
          {formatDayAndTime(run.start)} · <Origin summary={summary} />
          {customer !== null && ` · Customer ${customer}`}
        </p>
      </div>
      <Figures run={run} />
      <div className="flex justify-end gap-2 xl:min-w-52">
        <Button icon={Download} loading={exporting.isPending} onClick={() => exporting.mutate()}>
          Export
        </Button>
        {!hasEnded(run.status) && (
          <Button icon={CircleStop} onClick={() => setCancelling(true)}>
            Cancel run
          </Button>
        )}
      </div>
      <ConfirmDialog
        danger
        open={isCancelling}
        onOpenChange={setCancelling}
        title="Stop this run?"
        description="Its requests are aborted and nothing new starts. What it has already sent is not undone."
        confirmLabel="Stop run"
        onConfirm={() => api.call('POST /api/runs/:id/cancel', { id })}
      />
    </header>
  );
}
