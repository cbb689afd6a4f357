import { useBlocker } from '@tanstack/react-router';
import { Check, CloudOff, LoaderCircle } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { useStore } from 'zustand';
import { ConfirmDialog } from '../../../ui/confirm-dialog.tsx';
import { useStudio } from './studio-context.ts';

const looks = {
  saved: [Check, 'Saved', 'text-text-3'],
  saving: [LoaderCircle, 'Saving…', 'text-text-3'],
  offline: [CloudOff, 'Not saved, retrying', 'text-waiting'],
} as const;

/** Says whether the server has every edit, and keeps the person from leaving one behind. */
export function SaveState(): ReactNode {
  const { queue } = useStudio();
  const [Icon, label, colour] = looks[useStore(queue.store, ({ save }) => save)];
  const hasUnsaved = useCallback((): boolean => {
    // A cell saves what is being typed in it when it loses the focus.
    (document.activeElement as HTMLElement | null)?.blur();
    return queue.store.getState().save !== 'saved';
  }, [queue]);
  const blocker = useBlocker({
    withResolver: true,
    enableBeforeUnload: hasUnsaved,
    shouldBlockFn: useCallback(async (): Promise<boolean> => {
      if (!hasUnsaved()) return false;
      if (queue.store.getState().save === 'offline') return true;
      return new Promise((resolve) => {
        const stop = queue.store.subscribe(({ save }) => {
          if (save === 'saving') return;
          stop();
          resolve(save === 'offline');
        });
      });
    }, [queue, hasUnsaved]),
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
          queue.discard();
          blocker.proceed?.();
        }}
      />
    </>
  );
}
