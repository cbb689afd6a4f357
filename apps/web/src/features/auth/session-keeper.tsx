import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { queryClient } from '../../query-client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { handStorageTo, storageOwner, sweepStorage, watchStorageOwner } from './browser-storage.ts';
import { AccountContext, sessionQuery, watchForEndedSession } from './session.ts';
import { SignInForm } from './sign-in-form.tsx';

/** Editors keep their edits as they unmount, so the storage is swept after that. A new page drops what is in memory. */
function leave(): void {
  sweepStorage();
  addEventListener('pagehide', () => sweepStorage());
  location.replace('/sign-in');
}

/**
 * Provides the account. When its session merely ends, it asks to sign in over the screen, so that unsaved work stays.
 * When any tab signs out, or signs in as someone else, it leaves.
 */
export function SessionKeeper({ children }: { children: ReactNode }): ReactNode {
  const session = useQuery(sessionQuery);
  const current = session.data?.account ?? undefined;
  const [account] = useState(current);
  const ended = !current;
  // Closing the dialog holds only until the next request is refused.
  const [dismissedAt, setDismissedAt] = useState(0);
  const owner = useSyncExternalStore(watchStorageOwner, storageOwner);
  const mustLeave = owner !== null && owner !== account?.id;

  useEffect(watchForEndedSession, []);
  useEffect(() => {
    if (current && current.id !== account?.id) handStorageTo(current.id);
  }, [current, account]);
  useEffect(() => {
    if (mustLeave) leave();
  }, [mustLeave]);
  useEffect(() => {
    // Once signed in again, ask anew for whatever was refused meanwhile.
    if (ended) return () => void queryClient.invalidateQueries();
  }, [ended]);

  if (mustLeave) return null;
  return (
    <AccountContext value={account}>
      {children}
      <Dialog
        open={ended && dismissedAt !== session.dataUpdatedAt}
        onOpenChange={() => setDismissedAt(session.dataUpdatedAt)}
        size="sm"
        title="Your session has ended"
        description="Sign in again to go on where you were."
      >
        <SignInForm fixedEmail={account?.email} />
        <a href="/sign-in" className="link justify-self-center text-sm">
          Use another account
        </a>
      </Dialog>
    </AccountContext>
  );
}
