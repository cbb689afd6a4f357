import { useBlocker } from '@tanstack/react-router';
import { type ReactNode, useCallback } from 'react';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { useChecked, useDraft } from './draft/draft-context.tsx';
import { commitTyping } from './typing.ts';

/** Saves before the user leaves the flow, and asks first if something would be lost. */
export function LeaveGuard(): ReactNode {
  const draft = useDraft();
  const hasUnfinishedText = useChecked().problems.some(({ code }) => code === 'invalid_json');
  const blocker = useBlocker({
    withResolver: true,
    shouldBlockFn: useCallback(
      async ({ next }: { next: { pathname: string } }): Promise<boolean> => {
        commitTyping();
        const saving = draft.autosave.flush();
        if (`${next.pathname}/`.startsWith(`/flows/${draft.slug}/`)) return false;
        return !(await saving) || hasUnfinishedText;
      },
      [draft, hasUnfinishedText],
    ),
    enableBeforeUnload: useCallback((): boolean => {
      const isSaved = commitTyping() && draft.autosave.isSaved;
      void draft.autosave.flush();
      return !isSaved || hasUnfinishedText;
    }, [draft, hasUnfinishedText]),
  });
  return (
    <ConfirmDialog
      open={blocker.status === 'blocked'}
      onOpenChange={() => blocker.reset?.()}
      title="Leave without saving?"
      description={
        hasUnfinishedText
          ? 'A setting holds JSON that is not finished, and cannot be saved.'
          : 'The server does not have your latest changes. This browser offers them when you open the flow again.'
      }
      confirmLabel="Leave"
      danger
      onConfirm={async () => {
        draft.autosave.stop();
        blocker.proceed?.();
      }}
    />
  );
}
