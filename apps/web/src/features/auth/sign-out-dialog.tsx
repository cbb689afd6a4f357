import type { ReactNode } from 'react';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { keepsUnsavedWork } from './browser-storage.ts';
import { signOut } from './session.ts';

/** Whether signing out would lose something. An editor says so by objecting to its page's unloading. */
export function hasUnsavedWork(): boolean {
  return !dispatchEvent(new Event('beforeunload', { cancelable: true })) || keepsUnsavedWork();
}

/** Asks before signing out discards unsaved work. */
export function SignOutDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <ConfirmDialog
      danger
      onOpenChange={onClose}
      title="Sign out and discard unsaved work?"
      description="This browser holds edits that are not saved, or a message that is not sent. Signing out removes them, in every tab."
      confirmLabel="Sign out"
      onConfirm={signOut}
    />
  );
}
