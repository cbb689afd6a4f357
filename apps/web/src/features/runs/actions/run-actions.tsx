import type { RunSummary } from '@bridle/api';
import { hasEnded, type RunState, runTraits } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { CircleStop, Download, FlaskConical, Repeat2, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { downloadJson } from '../../../ui/download-json.ts';
import { toast } from '../../../ui/toast.tsx';
import { possibleActions } from './possible-actions.ts';
import { ReplayDialog } from './replay-dialog.tsx';
import { SaveTestDialog } from './save-test-dialog.tsx';

interface RunActionsProps {
  summary: RunSummary;
  run: RunState;
  onRetry: (() => void) | undefined;
}

/** What can be done with a run. */
export function RunActions({ summary, run, onRetry }: RunActionsProps): ReactNode {
  const { id, flow, trigger } = summary;
  const { isReplay } = runTraits[trigger];
  const possible = possibleActions(summary, run);
  const [dialog, setDialog] = useState<'cancel' | 'replay' | 'test'>();
  const close = (): void => setDialog(undefined);
  const exporting = useMutation({
    mutationFn: async () => downloadJson(await api.call('GET /api/runs/:id', { id }), id),
    onError: ({ message }) => toast(message, { tone: 'failed' }),
  });
  // A replay that diverged holds only some of the answers, so the next goes back to the recorded run.
  const replayed = isReplay ? (run.basedOn ?? id) : id;
  return (
    <div className="flex flex-wrap gap-2">
      <Button icon={Download} loading={exporting.isPending} onClick={() => exporting.mutate()}>
        Export
      </Button>
      {possible.saveAsTest && (
        <Button icon={FlaskConical} onClick={() => setDialog('test')}>
          Save as test
        </Button>
      )}
      {possible.replay && (
        <Button icon={Repeat2} onClick={() => setDialog('replay')}>
          {isReplay ? 'Replay again' : 'Replay on draft'}
        </Button>
      )}
      {onRetry && (
        <Button icon={RotateCcw} onClick={onRetry}>
          Retry
        </Button>
      )}
      {!hasEnded(run.status) && (
        <Button icon={CircleStop} onClick={() => setDialog('cancel')}>
          Cancel run
        </Button>
      )}
      <ConfirmDialog
        danger
        open={dialog === 'cancel'}
        onOpenChange={close}
        title="Stop this run?"
        description="Its requests are aborted and nothing new starts. What it has already sent is not undone."
        confirmLabel="Stop run"
        onConfirm={() => api.call('POST /api/runs/:id/cancel', { id })}
      />
      {dialog === 'replay' && <ReplayDialog id={replayed} onClose={close} />}
      {dialog === 'test' && flow !== null && <SaveTestDialog id={id} slug={flow} onClose={close} />}
    </div>
  );
}
