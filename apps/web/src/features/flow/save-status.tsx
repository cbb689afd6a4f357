import { useQuery } from '@tanstack/react-query';
import { Check, CloudOff, Eye, LoaderCircle, Pencil, TriangleAlert } from 'lucide-react';
import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { sessionQuery, useAccount } from '../auth/session.ts';
import { useRefusal } from '../workspaces/use-workspace.ts';
import type { SaveState, Stored } from './draft/autosave.ts';
import { useDraft, useDraftState } from './draft/draft-context.tsx';
import { ClashDialog } from './lazy-clash-dialog.tsx';
import { SaveAsNewButton } from './save-as-new-button.tsx';
import { useIsTyping } from './typing.ts';

const looks = {
  saved: { icon: Check, label: 'Saved', colour: 'text-text-3' },
  readOnly: { icon: Eye, label: 'Read-only', colour: 'text-text-3' },
  saving: { icon: LoaderCircle, label: 'Saving…', colour: 'text-text-3' },
  typing: { icon: Pencil, label: 'Editing…', colour: 'text-text-3' },
  offline: { icon: CloudOff, label: 'Not saved, retrying', colour: 'text-waiting' },
  conflict: { icon: TriangleAlert, label: 'Not saved', colour: 'text-failed' },
  signedOut: { icon: TriangleAlert, label: 'Not saved', colour: 'text-failed' },
  deleted: { icon: TriangleAlert, label: 'Not saved: this flow was deleted', colour: 'text-failed' },
  refused: { icon: TriangleAlert, label: 'Not saved', colour: 'text-failed' },
};

function Conflict({ theirs }: { theirs: Stored }): ReactNode {
  const draft = useDraft();
  const [isOpen, setOpen] = useState(true);
  return (
    <>
      <Button size="sm" onClick={() => setOpen(true)}>
        Resolve
      </Button>
      {isOpen && (
        <Suspense>
          <ClashDialog
            merged={(winner) => draft.mergedWith(theirs, winner)}
            onChoose={(winner) => draft.settle(theirs, winner)}
            onClose={() => setOpen(false)}
          />
        </Suspense>
      )}
    </>
  );
}

/** Asking anew who is signed in brings up the shell's sign-in form. Saving goes on once the account is back. */
function SignedOut(): ReactNode {
  const draft = useDraft();
  const { id } = useAccount();
  const { data, isFetchedAfterMount, refetch } = useQuery({ ...sessionQuery, refetchOnMount: 'always' });
  const isBack = isFetchedAfterMount && data?.account?.id === id;
  useEffect(() => {
    if (isBack) void draft.autosave.flush();
  }, [draft, isBack]);
  return (
    <Button size="sm" onClick={() => (isBack ? draft.autosave.flush() : refetch())}>
      {isBack ? 'Retry' : 'Sign in'}
    </Button>
  );
}

function Deleted(): ReactNode {
  const draft = useDraft();
  const flow = useDraftState((state) => state.flow);
  return <SaveAsNewButton flow={flow} onSaved={() => draft.autosave.rebase({ ...draft.autosave.base, flow }, flow)} />;
}

/** Says whether the server has the draft, and asks what to do when it has another. */
export function SaveStatus({ isDeleted }: { isDeleted: boolean }): ReactNode {
  const draft = useDraft();
  const lastSave = useDraftState((state) => state.save);
  const save: SaveState = isDeleted ? { status: 'deleted' } : lastSave;
  const isTyping = useIsTyping();
  const refusal = useRefusal('edit');
  const atRest = refusal ? 'readOnly' : isTyping ? 'typing' : 'saved';
  const { icon: Icon, label, colour } = looks[save.status === 'saved' ? atRest : save.status];
  const text = save.status === 'refused' ? `${label}: ${save.detail}` : label;
  return (
    <>
      <span
        role="status"
        aria-label="Save state"
        title={(save.status === 'saved' && refusal) || text}
        className={`ml-1 flex max-w-56 min-w-18 items-center gap-1 text-sm ${colour}`}
      >
        <Icon />
        <span className="truncate">{text}</span>
      </span>
      {save.status === 'refused' && (
        <Button size="sm" onClick={() => draft.autosave.flush()}>
          Retry
        </Button>
      )}
      {save.status === 'conflict' && <Conflict theirs={save.theirs} />}
      {save.status === 'signedOut' && <SignedOut />}
      {save.status === 'deleted' && <Deleted />}
    </>
  );
}
