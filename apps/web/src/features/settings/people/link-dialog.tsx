import type { OneTimeLink } from '@bridle/api';
import type { ReactNode } from 'react';
import { formatDayAndTime } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';

/** Shows an invite or reset link, the one time that it can be seen, and whether it was mailed. */
export function LinkDialog({ made, onClose }: { made: OneTimeLink; onClose: () => void }): ReactNode {
  const { email, link, expiresAt, mailed, mailError } = made;
  const advice = mailed ? 'You can also pass it on yourself' : 'Copy it now';
  return (
    <Dialog
      onOpenChange={onClose}
      title={mailed ? `This link was mailed to ${email}` : `Send this link to ${email}`}
      description={`It works once, until ${formatDayAndTime(expiresAt)}. ${advice}: it is not shown again.`}
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      {mailError && <Notice tone="failed">It could not be mailed. {mailError}</Notice>}
      <CodeBlock code={link} copyLabel="Copy link" />
    </Dialog>
  );
}
