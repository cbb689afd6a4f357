import type { OneTimeLink } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Dialog } from '../../../ui/dialog.tsx';

/** Shows an invite or reset link, the one time that it can be seen. */
export function LinkDialog({ made, onClose }: { made: OneTimeLink; onClose: () => void }): ReactNode {
  return (
    <Dialog
      onOpenChange={onClose}
      title={`Send this link to ${made.email}`}
      description={`It works once, until ${formatDayAndTime(made.expiresAt)}. Copy it now: it is not shown again.`}
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <CodeBlock code={made.link} copyLabel="Copy link" />
    </Dialog>
  );
}
