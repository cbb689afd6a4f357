import { useMutation } from '@tanstack/react-query';
import { Check, CloudOff, LoaderCircle, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useDraft, useDraftState } from './draft/draft-context.tsx';

const looks = {
  saved: { icon: Check, label: 'Saved', colour: 'text-text-3' },
  saving: { icon: LoaderCircle, label: 'Saving…', colour: 'text-text-3' },
  offline: { icon: CloudOff, label: 'Not saved, retrying', colour: 'text-waiting' },
  conflict: { icon: TriangleAlert, label: 'Not saved', colour: 'text-failed' },
  refused: { icon: TriangleAlert, label: 'Not saved', colour: 'text-failed' },
};

function Conflict(): ReactNode {
  const draft = useDraft();
  const [isOpen, setOpen] = useState(true);
  const settle = useMutation({ mutationFn: (choice: () => Promise<unknown>) => choice() });
  const footer = (
    <>
      <Button disabled={settle.isPending} onClick={() => settle.mutate(() => draft.reload())}>
        Load the other version
      </Button>
      <Button
        variant="danger"
        disabled={settle.isPending}
        onClick={() => settle.mutate(() => draft.autosave.overwrite())}
      >
        Overwrite it with mine
      </Button>
    </>
  );
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        Resolve
      </Button>
      <Dialog
        open={isOpen}
        onOpenChange={setOpen}
        title="This flow was changed elsewhere"
        description="Another tab or a call to the API saved a different draft. If you load it, Undo brings yours back."
        footer={footer}
      >
        {settle.error && <Notice tone="failed">{settle.error.message}</Notice>}
      </Dialog>
    </>
  );
}

/** Says whether the server has the draft, and asks what to do when it has another. */
export function SaveStatus(): ReactNode {
  const draft = useDraft();
  const save = useDraftState((state) => state.save);
  const { icon: Icon, label, colour } = looks[save.status];
  const text = save.status === 'refused' ? `${label}: ${save.detail}` : label;
  return (
    <>
      <span
        role="status"
        aria-label="Save state"
        title={text}
        className={`ml-1 flex min-w-16 items-center gap-1 text-sm ${colour}`}
      >
        <Icon />
        <span className="truncate">{text}</span>
      </span>
      {save.status === 'refused' && (
        <Button size="sm" onClick={() => draft.autosave.flush()}>
          Retry
        </Button>
      )}
      {save.status === 'conflict' && <Conflict />}
    </>
  );
}
