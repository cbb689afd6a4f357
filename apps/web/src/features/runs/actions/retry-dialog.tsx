import { type RunState, stepsForRetry } from '@bridle/flow';
import { type ReactNode, useMemo } from 'react';
import { api } from '../../../api.ts';
import { plural } from '../../../format.ts';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { useOpenRun } from './use-open-run.ts';

/** Says what a retry takes over, and starts it. */
export function RetryDialog({ id, run, onClose }: { id: string; run: RunState; onClose: () => void }): ReactNode {
  const open = useOpenRun();
  const reused = useMemo(() => stepsForRetry(run).filter(({ isReused }) => isReused).length, [run]);
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title="Retry from where it stopped?"
      description={`A new run of the same version takes over ${plural(reused, 'finished step')} at no charge. The rest is really sent, and charged.`}
      confirmLabel="Start retry"
      onConfirm={async () => open(await api.call('POST /api/runs/:id/retry', { id }))}
    />
  );
}
