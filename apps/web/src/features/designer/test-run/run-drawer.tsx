import { hasEnded, type RunState } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ArrowUpRight, ChevronDown, ChevronUp, Square } from 'lucide-react';
import { type ReactNode, Suspense, useMemo, useState } from 'react';
import { api } from '../../../api.ts';
import { formatDuration, plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Select } from '../../../ui/select.tsx';
import { StatusChip } from '../../../ui/status.tsx';
import { RunApprovals } from '../../approvals/run-approvals.tsx';
import { useChecked, useDraft } from '../../flow/draft/draft-context.tsx';
import { RunStory, TABLE_HEIGHT } from './run-story.tsx';
import { lastStepOf, nodesWhere, toolCalls } from './step-groups.ts';

const StepData = lazyPart(() => import('../../runs/data/step-data.tsx'), 'StepData');

function Totals({ run }: { run: RunState }): ReactNode {
  const waited = run.waits.reduce((sum, { start, end = start }) => sum + end - start, 0);
  const tokens = run.tokens.input + run.tokens.output;
  return (
    <>
      {run.end !== undefined && (
        <span>
          {formatDuration(run.end - run.start)}
          {waited > 0 && <span className="text-text-3"> ({formatDuration(waited)} waiting)</span>}
        </span>
      )}
      <span>{plural(toolCalls(run).length, 'tool call')}</span>
      <span>{plural(run.credits, 'credit')}</span>
      {tokens > 0 && <span>{plural(tokens, 'token')}</span>}
    </>
  );
}

/** The test run under the canvas, as it happens. */
export function RunDrawer({ runId, run, error }: { runId: string; run?: RunState; error?: Error }): ReactNode {
  const { slug } = useDraft();
  const [isOpen, setOpen] = useState(true);
  const cancel = useMutation({ mutationFn: () => api.call('POST /api/runs/:id/cancel', { id: runId }) });
  const { graph } = useChecked();
  const [node, setNode] = useState('');
  const ran = useMemo(
    () => (run ? nodesWhere(run, ({ status }) => status !== 'skipped').filter((id) => graph.nodes.has(id)) : []),
    [run, graph],
  );
  const step = ran.includes(node) ? lastStepOf(run, node) : undefined;
  const status = run?.status ?? 'running';
  const failure = error ?? (hasEnded(status) ? undefined : cancel.error);
  return (
    <section aria-label="Test run" className="@container shrink-0 border-t bg-surface">
      <header className="flex min-h-10 flex-wrap items-center gap-x-3 px-4 py-1.5 @max-lg:gap-x-2 @max-lg:pr-2 whitespace-nowrap">
        <h2 className="font-semibold">Test run</h2>
        {run?.focus && (
          <span className="text-sm text-text-2">
            {run.basedOn ? 'of only' : 'up to'} <span className="font-mono">{run.focus.at(-1)}</span>
          </span>
        )}
        <StatusChip role="status" status={status} />
        <div className="flex min-w-0 flex-1 gap-4 overflow-hidden text-sm text-text-2 @max-lg:hidden">
          {run && <Totals run={run} />}
        </div>
        {isOpen && ran.length > 0 && (
          <Select
            aria-label="Data of"
            className="h-6! w-36! text-sm"
            value={step?.node ?? ''}
            options={[{ value: '', label: 'The whole run' }, ...ran]}
            onChange={setNode}
          />
        )}
        {!hasEnded(status) && (
          <Button size="sm" icon={Square} loading={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel
          </Button>
        )}
        <Link className="link ml-auto text-sm" to="/flows/$slug/runs/$runId" params={{ slug, runId }}>
          Open in inspector <ArrowUpRight />
        </Link>
        <IconButton
          icon={isOpen ? ChevronDown : ChevronUp}
          label={isOpen ? 'Collapse' : 'Expand'}
          onClick={() => setOpen(!isOpen)}
        />
      </header>
      {failure && (
        <Notice tone="failed" className="mx-4 mb-2">
          {failure.message}
        </Notice>
      )}
      {!hasEnded(status) && <RunApprovals runId={runId} />}
      {isOpen && run && !step && <RunStory run={run} />}
      {isOpen && run && step && (
        <div className="max-h-[38vh] min-h-24 overflow-auto border-t px-4 py-3">
          <Suspense>
            <StepData key={step.key} run={run} step={step} nodes={graph.nodes} height={TABLE_HEIGHT} />
          </Suspense>
        </div>
      )}
    </section>
  );
}
