import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { ButtonLink } from '../ui/button-link.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import type { Needing } from '../ui/needs.tsx';

/** Shows a screen, or why the person's role does not open it. */
export function ScreenFor({ needs, children }: Needing & { children: ReactNode }): ReactNode {
  const refusal = useRefusal(needs);
  const home = useRefusal('read') ? 'approvals' : 'flows';
  if (!refusal) return children;
  return (
    <div className="flex h-full flex-1">
      <title>Not for your role · Bridle</title>
      <EmptyState
        icon={Lock}
        title="Your role does not open this page"
        action={<ButtonLink to={`/${home}`}>Go to {home}</ButtonLink>}
      >
        {refusal} An owner of the workspace can change your role.
      </EmptyState>
    </div>
  );
}
