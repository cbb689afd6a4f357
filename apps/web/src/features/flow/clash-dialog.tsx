import { type FlowFile, flowChanges } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ChangeList } from '../versions/change-list.tsx';
import type { Merged, Side } from './draft/merge.ts';

interface ClashDialogProps {
  /** What comes of each choice. */
  merged(winner: Side): Merged;
  /** The edits cannot be merged, so one side replaces the other. */
  isWhole?: boolean;
  onChoose(winner: Side): void;
  onClose(): void;
}

/** A comparison of versions leaves pins out, but they can clash. */
function withPinsAsSettings(flow: FlowFile): FlowFile {
  const nodes = flow.nodes.map(({ pinned, ...node }) =>
    pinned === undefined ? node : { ...node, config: { ...node.config, pinned } },
  );
  return { ...flow, nodes };
}

/** Shows where this window's edits clash with those saved elsewhere, and asks which to keep. */
export function ClashDialog({ merged, isWhole, onChoose, onClose }: ClashDialogProps): ReactNode {
  const mine = merged('mine');
  const cause = isWhole
    ? 'The draft has been saved since an earlier release kept these changes. They cannot be merged, so one replaces the other.'
    : `Changed both here and in another tab or by the API: ${mine.clashes.join(', ')}. All other edits are kept.`;
  return (
    <Dialog
      size="lg"
      onOpenChange={onClose}
      title="This flow was changed elsewhere"
      description={`${cause} After you choose, Undo brings back the other side.`}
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
      <p className="text-sm text-text-2">
        From <del className="bg-failed-bg text-failed">theirs</del> to{' '}
        <ins className="bg-succeeded-bg text-succeeded">yours</ins>
      </p>
      <div className="rounded-control border *:last:border-b-0">
        <ChangeList changes={flowChanges(withPinsAsSettings(merged('theirs').flow), withPinsAsSettings(mine.flow))} />
      </div>
    </Dialog>
  );
}
