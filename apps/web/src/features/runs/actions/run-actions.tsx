import type { RunSummary } from '@bridle/api';
import { hasEnded, openQuestion, type RunState, runTraits } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import { CircleStop, Download, FlaskConical, Repeat2, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { downloadJson } from '../../../ui/download-json.ts';
import { toastFailure } from '../../../ui/toast.tsx';
import { possibleActions } from './possible-actions.ts';
import { ReplayDialog } from './replay-dialog.tsx';
import { SaveTestDialog } from './save-test-dialog.tsx';

interface RunActionsProps {
  summary: RunSummary;
  run: RunState;
  onRetry: (() => void) | undefined;
}

/** A chat's turn cannot be retried, so it is stopped as in its conversation: a write with no reply then waits for a person. */
async function cancel({ id, trigger }: RunSummary): Promise<unknown> {
  const turn = runTraits[trigger].isChatTurn ? await api.call('GET /api/runs/:id', { id }) : undefined;
  return turn?.conversation && !hasEnded(turn.status)
    ? api.call('POST /api/conversations/:id/stop', { id: turn.conversation })
    : api.call('POST /api/runs/:id/cancel', { id });
}

/** What can be done with a run. */
export function RunActions({ summary, run, onRetry }: RunActionsProps): ReactNode {
  const { id, flow, trigger } = summary;
  const { isReplay } = runTraits[trigger];
  const possible = possibleActions(summary, run);
  const [isCancelling, setCancelling] = useState(false);
  const exporting = useMutation({
    mutationFn: async () => downloadJson(await api.call('GET /api/runs/:id', { id }), id),
    onError: toastFailure,
  });
  // A replay that diverged holds only some of the answers, so the next goes back to the recorded run.
  const replayed = isReplay ? (run.basedOn ?? id) : id;
  const isInDoubt =
    runTraits[trigger].isChatTurn &&
    run.unfinished.values().some((step) => openQuestion(step)?.kind === 'unknown_outcome');
  return (
    <div className="flex flex-wrap gap-2">
      <Button icon={Download} loading={exporting.isPending} onClick={() => exporting.mutate()}>
        Export
      </Button>
      {possible.saveAsTest && flow !== null && (
        <DialogButton needs="edit" icon={FlaskConical} label="Save as test">
          {(close) => <SaveTestDialog id={id} slug={flow} onClose={close} />}
        </DialogButton>
      )}
      {possible.replay && (
        <DialogButton needs="run" icon={Repeat2} label={isReplay ? 'Replay again' : 'Replay on draft'}>
          {(close) => <ReplayDialog id={replayed} onClose={close} />}
        </DialogButton>
      )}
      {onRetry && (
        <Button needs="run" icon={RotateCcw} onClick={onRetry}>
          Retry
        </Button>
      )}
      {!hasEnded(run.status) && (
        <Button
          needs="run"
          icon={CircleStop}
          disabled={isInDoubt}
          title={isInDoubt ? 'First say what became of the write' : undefined}
          onClick={() => setCancelling(true)}
        >
          Cancel run
        </Button>
      )}
      <ConfirmDialog
        danger
        open={isCancelling}
        onOpenChange={setCancelling}
        title="Stop this run?"
        description="Its requests are aborted and nothing new starts. What it has already sent is not undone."
        confirmLabel="Stop run"
        onConfirm={() => cancel(summary)}
      />
    </div>
  );
}
