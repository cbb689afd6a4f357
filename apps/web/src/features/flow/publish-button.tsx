import type { FlowDetail } from '@bridle/api';
import type { ReactNode } from 'react';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { inDialog, lazyPart } from '../../ui/lazy-part.tsx';

const PublishDialog = lazyPart(() => import('./publish-dialog.tsx'), 'PublishDialog', inDialog('Publish'));

/** Makes the draft the next live version. */
export function PublishButton({ detail }: { detail: FlowDetail }): ReactNode {
  const version = (detail.latestVersion ?? 0) + 1;
  return (
    <DialogButton variant="primary" label={`Publish v${version}`}>
      {(close) => <PublishDialog version={version} liveVersion={detail.liveVersion} onClose={close} />}
    </DialogButton>
  );
}
