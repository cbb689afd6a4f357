import { useBlocker } from '@tanstack/react-router';
import { Check, CloudOff, LoaderCircle, PenLine } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { commitTyping, useIsTyping } from '../../flow/typing.ts';
import type { DraftQueue, DraftState } from './draft-queue.ts';
import { useDraftStates, watchQueues } from './use-draft-states.ts';

const looks = {
  saved: [Check, 'Saved', 'text-text-3'],
  typing: [PenLine, 'Not saved yet', 'text-text-3'],
  saving: [LoaderCircle, 'Saving…', 'text-text-3'],
  offline: [CloudOff, 'Not saved, retrying', 'text-waiting'],
} as const;

function worstOf(queues: readonly DraftQueue[]): DraftState['save'] {
  const states = new Set(queues.map(({ store }) => store.getState().save));
  return (['offline', 'saving'] as const).find((state) => states.has(state)) ?? 'saved';
}

/** Says whether the server has every edit of these drafts, and keeps the person from leaving one behind. */
export function SaveState({ queues }: { queues: readonly DraftQueue[] }): ReactNode {
  useDraftStates(queues);
  const isTyping = useIsTyping();
  const save = worstOf(queues);
  const [Icon, label, colour] = looks[isTyping && save === 'saved' ? 'typing' : save];
  const blocker = useBlocker({
    withResolver: true,
    enableBeforeUnload: useCallback((): boolean => !commitTyping() || worstOf(queues) !== 'saved', [queues]),
    shouldBlockFn: useCallback(async (): Promise<boolean> => {
      if (!commitTyping()) return true;
      while (worstOf(queues) === 'saving') {
        const changed = Promise.withResolvers<void>();
        const stop = watchQueues(queues, changed.resolve);
        await changed.promise;
        stop();
      }
      return worstOf(queues) === 'offline';
    }, [queues]),
  });
  return (
    <>
      <span role="status" aria-label="Save state" className={`ml-1 flex shrink-0 items-center gap-1 text-sm ${colour}`}>
        <Icon /> {label}
      </span>
      <ConfirmDialog
        danger
        open={blocker.status === 'blocked'}
        onOpenChange={() => blocker.reset?.()}
        title="Leave without saving?"
        description="The server does not have your latest edits."
        confirmLabel="Leave"
        onConfirm={() => {
          for (const queue of queues) queue.discard();
          blocker.proceed?.();
        }}
      />
    </>
  );
}
