import { useQuery } from '@tanstack/react-query';
import { useLocation, useRouter } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { refreshing } from '../../query-client.ts';
import { pageWorkspace, publicPath, showWorkspaceInLinks } from '../../workspace-address.ts';
import { useAccount } from '../auth/session.ts';
import { NoWorkspacePage } from './no-workspace-page.tsx';
import { isAlone, rememberWorkspace } from './open-workspace.ts';
import { WorkspaceContext, workspacesQuery } from './use-workspace.ts';

/** Once a link could be shared or mean two things, puts the workspace in the address, and remembers it as the last used. */
function Addressed({ id }: { id: string }): null {
  const router = useRouter();
  const href = useLocation({ select: ({ publicHref }) => publicHref });
  useEffect(() => {
    showWorkspaceInLinks();
    const { state, href: current } = router.history.location;
    if (href !== current || href.startsWith('/w/') || publicPath(href) === href) return;
    // This drops the links that the router has built.
    router.update(router.options);
    router.history.replace(publicPath(href), state, { ignoreBlocker: true });
  }, [router, href]);
  useEffect(() => {
    const remember = (): void => rememberWorkspace(id);
    remember();
    addEventListener('focus', remember);
    return () => removeEventListener('focus', remember);
  }, [id]);
  return null;
}

/** Provides the open workspace, and follows what others do to it: a new name, another role, or the person's removal. */
export function WorkspaceKeeper({ children }: { children: ReactNode }): ReactNode {
  const workspaces = useQuery({ ...workspacesQuery, ...refreshing }).data?.items ?? [];
  const account = useAccount();
  const open = workspaces.find(({ id }) => id === pageWorkspace());
  if (!open) return <NoWorkspacePage />;
  return (
    <WorkspaceContext value={open}>
      {!isAlone(account, workspaces) && <Addressed id={open.id} />}
      {children}
    </WorkspaceContext>
  );
}
