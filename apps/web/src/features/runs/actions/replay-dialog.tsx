import type { Run, SeenDraft } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { useDraftIfOpen } from '../../flow/draft/draft-context.tsx';
import { useOpenRun } from './use-open-run.ts';

interface ReplayDialogProps {
  /** The run whose answers are used. */
  id: string;
  onClose: () => void;
}

/** Starts a replay. Within a flow, the draft's latest edits are saved first. */
export function ReplayDialog({ id, onClose }: ReplayDialogProps): ReactNode {
  const draft = useDraftIfOpen();
  const open = useOpenRun();
  const [liveModel, setLiveModel] = useState(false);

  async function replay(): Promise<void> {
    const start = (seen?: SeenDraft): Promise<Run> =>
      api.call('POST /api/runs/:id/replay', { id, body: { liveModel, ...seen } });
    await open(await (draft ? draft.act(start) : start()));
  }

  return (
    <FormDialog
      title="Replay on draft"
      description="Runs the draft on this run’s input and recorded answers. No tool call is sent, and no credit is charged."
      submitLabel="Start replay"
      onSubmit={replay}
      onClose={onClose}
    >
      <Checkbox label="Go on with the live model" checked={liveModel} onChange={setLiveModel} />
      <p className="text-sm text-text-3">
        {liveModel
          ? 'Where the draft asks the model something new, the real model answers and its provider bills for it. It has no memory of the conversation. Tools still answer only from the recording.'
          : 'Where the draft asks a model or a tool something new, that path stops as diverged.'}
      </p>
    </FormDialog>
  );
}
