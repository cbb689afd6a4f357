import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { ButtonAnchor } from '../../ui/button-link.tsx';
import { toastFailure } from '../../ui/toast.tsx';
import { workspacePath } from '../../workspace-address.ts';
import { AuthFrame } from '../auth/auth-frame.tsx';
import { signOut, useAccount } from '../auth/session.ts';
import { useWorkspaces } from './use-workspace.ts';

/** Shown for a workspace that the person is not in. Like the server, it does not tell whether there is one. */
export function NoWorkspacePage(): ReactNode {
  const { email } = useAccount();
  return (
    <AuthFrame
      title="You are not in this workspace"
      description={`It may have been deleted. If not, one of its owners can add ${email}.`}
    >
      <nav aria-label="Your workspaces" className="grid grid-cols-1 gap-2">
        {useWorkspaces().map(({ id, name }) => (
          <ButtonAnchor key={id} size="lg" href={workspacePath(id)}>
            <span className="truncate">Open {name}</span>
          </ButtonAnchor>
        ))}
      </nav>
      <Button variant="ghost" onClick={() => signOut().catch(toastFailure)}>
        Sign out
      </Button>
    </AuthFrame>
  );
}
