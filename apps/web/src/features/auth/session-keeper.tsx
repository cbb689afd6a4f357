import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { queryClient } from '../../query-client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { AccountContext, sessionQuery, watchForEndedSession } from './session.ts';
import { SignInForm } from './sign-in-form.tsx';

/** Provides the account. When its session ends, it asks to sign in over the screen, so that unsaved work stays. */
export function SessionKeeper({ children }: { children: ReactNode }): ReactNode {
  const session = useQuery(sessionQuery);
  const current = session.data?.account ?? undefined;
  const [account] = useState(current);
  const ended = !current;
  // Closing the dialog holds only until the next request is refused.
  const [dismissedAt, setDismissedAt] = useState(0);

  useEffect(watchForEndedSession, []);
  useEffect(() => {
    // Another tab signed in as someone else, whom this account's data must not be shown to.
    if (current && current.id !== account?.id) location.reload();
  }, [current, account]);
  useEffect(() => {
    // Once signed in again, ask anew for whatever was refused meanwhile.
    if (ended) return () => void queryClient.invalidateQueries();
  }, [ended]);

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
