import type { RolePermission } from '@bridle/api';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useRefusal } from '../features/workspaces/use-workspace.ts';

export interface Needing {
  /** What its action asks of the person's role. Without that, it is off and says why. */
  needs?: RolePermission;
}

/** Leaves its children out for a role that lacks the permission, and with them their requests. */
export function OnlyWith({ needs, children }: Required<Needing> & { children: ReactNode }): ReactNode {
  return useRefusal(needs) ? null : children;
}

/** Turns off every field and button inside it for a role that lacks the permission. It takes no part in the layout. */
export function Restricted({ needs, children }: Needing & { children: ReactNode }): ReactNode {
  const refusal = useRefusal(needs);
  // A list would open on the pointer's going down, which reaches a disabled button too.
  return (
    <fieldset
      disabled={refusal !== undefined}
      title={refusal}
      role="none"
      className="contents [&_button:disabled]:pointer-events-none"
    >
      {children}
    </fieldset>
  );
}

/** Says why the controls around it are off, if they are. */
export function RefusalNote({ needs, className }: Required<Needing> & { className?: string }): ReactNode {
  const refusal = useRefusal(needs);
  return refusal && <p className={clsx('text-sm text-text-3', className)}>{refusal}</p>;
}
