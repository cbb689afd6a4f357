import { Navigate, Outlet, useMatches } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { SessionKeeper } from '../features/auth/session-keeper.tsx';
import { useRefusal } from '../features/workspaces/use-workspace.ts';
import { WorkspaceKeeper } from '../features/workspaces/workspace-keeper.tsx';
import { Rail } from './rail.tsx';
import { ScreenFor } from './screen-for.tsx';
import { neededAt } from './screens.ts';
import { StaleNotice } from './stale-notice.tsx';

function OpenScreen(): ReactNode {
  // Not the location's path, which changes while the last screen is still in view.
  const path = useMatches({ select: (matches) => matches.at(-1)?.pathname ?? '' });
  // Every way into the app leads to the flows.
  if (useRefusal('read') && path === '/flows') return <Navigate to="/approvals" replace />;
  return (
    <ScreenFor needs={neededAt(path)}>
      <Outlet />
    </ScreenFor>
  );
}

/** The frame around every signed-in screen. */
export function Shell(): ReactNode {
  return (
    <SessionKeeper>
      <WorkspaceKeeper>
        <div className="flex h-full overflow-hidden max-md:flex-col-reverse">
          <Rail />
          <main className="flex min-h-0 min-w-0 flex-1 flex-col">
            <StaleNotice />
            <OpenScreen />
          </main>
        </div>
      </WorkspaceKeeper>
    </SessionKeeper>
  );
}
