import type { Run, SeenDraft } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Button } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';
import type { Draft } from '../../flow/draft/draft.ts';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { useRunsLocation } from '../use-runs-location.ts';
import { useOpenRun } from './use-open-run.ts';

interface ReplayDialogProps {
  /** The run whose answers are used. */
  id: string;
  onClose: () => void;
}

function ReplayForm({ id, onClose, draft }: ReplayDialogProps & { draft?: Draft }): ReactNode {
  const open = useOpenRun();
  const [liveModel, setLiveModel] = useState(false);
  const replay = useMutation({
    async mutationFn() {
      const start = (seen?: SeenDraft): Promise<Run> =>
        api.call('POST /api/runs/:id/replay', { id, body: { liveModel, ...seen } });
      await open(await (draft ? draft.act(start) : start()));
    },
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Replay on draft"
      description="Runs the draft on this run’s input and recorded answers. No tool call is sent, and no credit is charged."
      onSubmit={() => replay.mutate()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={replay.isPending}>
            Start replay
          </Button>
        </>
      }
    >
      <Checkbox label="Go on with the live model" checked={liveModel} onChange={setLiveModel} />
      <p className="text-sm text-text-3">
        {liveModel
          ? 'Where the draft asks the model something new, the real model answers and its provider bills for it. It has no memory of the conversation. Tools still answer only from the recording.'
          : 'Where the draft asks a model or a tool something new, that path stops as diverged.'}
      </p>
      {replay.error && <Notice tone="failed">{replay.error.message}</Notice>}
    </Dialog>
  );
}

function OpenDraftReplayForm(props: ReplayDialogProps): ReactNode {
  const draft = useDraft();
  return <ReplayForm {...props} draft={draft} />;
}

/** Starts a replay. Within a flow, the draft's latest edits are saved first. */
export function ReplayDialog(props: ReplayDialogProps): ReactNode {
  return useRunsLocation().slug === undefined ? <ReplayForm {...props} /> : <OpenDraftReplayForm {...props} />;
}
