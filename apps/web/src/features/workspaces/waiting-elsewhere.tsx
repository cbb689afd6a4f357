import type { ReactNode } from 'react';
import { formatCount } from '../../format.ts';
import { Notice } from '../../ui/notice.tsx';
import { workspacePath } from '../../workspace-address.ts';
import { useWaitingElsewhere } from './use-waiting-elsewhere.ts';

/** Leads to what waits for the person in their other workspaces. */
export function WaitingElsewhere(): ReactNode {
  return useWaitingElsewhere().map(({ id, name, waiting }) => (
    <Notice key={id} tone="waiting">
      <a className="underline" href={`${workspacePath(id)}/approvals`}>
        {formatCount(waiting)} {waiting === 1 ? 'waits' : 'wait'} for you in {name}
      </a>
    </Notice>
  ));
}
