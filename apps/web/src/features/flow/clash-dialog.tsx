import { type ReactNode, Suspense } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import type { Merged, Side } from './draft/merge.ts';

const ClashDifference = lazyPart(() => import('./clash-difference.tsx'), 'ClashDifference');

interface ClashDialogProps {
  /** What comes of each choice. */
  merged(winner: Side): Merged;
  onChoose(winner: Side): void;
  onClose(): void;
}

/** Shows where this window's edits clash with those saved elsewhere, and asks which to keep. */
export function ClashDialog({ merged, onChoose, onClose }: ClashDialogProps): ReactNode {
  const mine = merged('mine');
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title="This flow was changed elsewhere"
      description={`Another tab or a call to the API changed the same as you: ${mine.clashes.join(', ')}. All other edits are kept. After you choose, Undo brings back the other side.`}
      footer={
        <>
          <Button className="mr-auto" onClick={onClose}>
            Decide later
          </Button>
          <Button onClick={() => onChoose('theirs')}>Keep theirs</Button>
          <Button onClick={() => onChoose('mine')}>Keep mine</Button>
        </>
      }
    >
      <Suspense>
        <ClashDifference mine={mine.flow} theirs={merged('theirs').flow} />
      </Suspense>
    </Dialog>
  );
}
