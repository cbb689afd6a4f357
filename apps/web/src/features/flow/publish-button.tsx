import type { FlowDetail } from '@bridle/api';
import { type ReactNode, Suspense, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { inDialog, lazyPart } from '../../ui/lazy-part.tsx';

const PublishDialog = lazyPart(() => import('./publish-dialog.tsx'), 'PublishDialog', inDialog('Publish'));

/** Makes the draft the next live version. */
export function PublishButton({ detail }: { detail: FlowDetail }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const version = (detail.latestVersion ?? 0) + 1;
  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        Publish v{version}
      </Button>
      <Suspense>
        {isOpen && <PublishDialog version={version} liveVersion={detail.liveVersion} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
