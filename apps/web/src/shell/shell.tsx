import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useApprovalCount } from '../features/approvals/use-approval-count.ts';
import { SessionKeeper } from '../features/auth/session-keeper.tsx';
import { AccountMenu } from './account-menu.tsx';
import { Rail } from './rail.tsx';
import { StaleNotice } from './stale-notice.tsx';

/** The frame around every signed-in screen. */
export function Shell(): ReactNode {
  return (
    <SessionKeeper>
      <div className="flex h-full overflow-hidden max-md:flex-col-reverse">
        <Rail approvalCount={useApprovalCount()} account={<AccountMenu />} />
        <main className="flex min-h-0 min-w-0 flex-1 flex-col">
          <StaleNotice />
          <Outlet />
        </main>
      </div>
    </SessionKeeper>
  );
}
