import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useApprovalCount } from '../features/approvals/use-approval-count.ts';
import { SessionKeeper } from '../features/auth/session-keeper.tsx';
import { openWorkspaceOf, WorkspaceContext, workspacesQuery } from '../features/workspaces/use-workspace.ts';
import { AccountMenu } from './account-menu.tsx';
import { Rail } from './rail.tsx';
import { StaleNotice } from './stale-notice.tsx';

/** The frame around every signed-in screen. */
export function Shell(): ReactNode {
  const { data: workspace } = useQuery({ ...workspacesQuery, select: openWorkspaceOf });
  return (
    <SessionKeeper>
      <WorkspaceContext value={workspace}>
        <div className="flex h-full overflow-hidden max-md:flex-col-reverse">
          <Rail approvalCount={useApprovalCount()} account={<AccountMenu />} />
          <main className="flex min-h-0 min-w-0 flex-1 flex-col">
            <StaleNotice />
            <Outlet />
          </main>
        </div>
      </WorkspaceContext>
    </SessionKeeper>
  );
}
