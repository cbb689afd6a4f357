import { hasPermission, type Workspace } from '@bridle/api';
import { useLocation, useNavigate } from '@tanstack/react-router';
import { ChevronsUpDown, Plus, Users } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { screenAt } from '../../shell/screens.ts';
import { Badge } from '../../ui/badge.tsx';
import { lazyPart } from '../../ui/lazy-part.tsx';
import { Menu, MenuItem, MenuLabel, MenuLink, MenuSeparator } from '../../ui/menu.tsx';
import { workspacePath } from '../../workspace-address.ts';
import { useAccount } from '../auth/session.ts';
import { roleLabels } from './roles.ts';
import { useWaitingElsewhere } from './use-waiting-elsewhere.ts';
import { useWorkspace, useWorkspaces } from './use-workspace.ts';

const NewWorkspaceDialog = lazyPart(() => import('./new-workspace-dialog.tsx'), 'NewWorkspaceDialog');

/** Names the open workspace, and leads to the person's others. */
export function Switcher(): ReactNode {
  const open = useWorkspace();
  const { email } = useAccount();
  const navigate = useNavigate();
  const screen = useLocation({ select: ({ pathname }) => screenAt(pathname)?.to });
  const elsewhere = useWaitingElsewhere();
  const [isCreating, setCreating] = useState(false);
  const label = open.name === email && open.members === 1 ? 'Personal' : open.name;

  function pathTo(workspace: Workspace): string {
    const here = screenAt(screen ?? '');
    const isWaiting = elsewhere.some(({ id }) => id === workspace.id);
    const kept = here && hasPermission(workspace, here.needs) ? here.to : '';
    return workspacePath(workspace.id) + (kept || (isWaiting ? '/approvals' : ''));
  }

  const trigger = (
    <button
      type="button"
      aria-label={`Workspace: ${label}`}
      title={open.name}
      className="group relative flex shrink-0 flex-col items-center gap-0.5 rounded-control text-2xs font-medium -outline-offset-2 md:mb-2 md:w-15 md:py-1.5"
    >
      <span
        data-initial={[...open.name][0]}
        className="flex h-7 w-7 items-center justify-center gap-0.5 rounded-control border border-border-strong bg-surface-raised text-sm font-semibold uppercase before:content-[attr(data-initial)] group-hover:bg-surface-hover md:w-9"
      >
        <ChevronsUpDown className="size-2.5 text-text-3 max-md:hidden" />
      </span>
      <span className="max-w-full truncate max-md:hidden">{label}</span>
      <Badge count={elsewhere.reduce((sum, { waiting }) => sum + waiting, 0)} className="absolute top-0 right-0" />
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} side="right" align="start">
        <MenuLabel>Workspaces</MenuLabel>
        {useWorkspaces().map((each) => (
          <MenuLink key={each.id} href={pathTo(each)} checked={each.id === open.id}>
            <span className="max-w-72 truncate">{each.name}</span>
            <span className="flex-1 text-sm text-text-3">{roleLabels[each.role]}</span>
            <Badge count={elsewhere.find(({ id }) => id === each.id)?.waiting ?? 0} />
          </MenuLink>
        ))}
        <MenuSeparator />
        <MenuItem
          needs="read"
          icon={Users}
          onSelect={() => navigate({ to: '/settings/$section', params: { section: 'members' } })}
        >
          Members
        </MenuItem>
        <MenuItem icon={Plus} onSelect={() => setCreating(true)}>
          New workspace
        </MenuItem>
      </Menu>
      <Suspense>{isCreating && <NewWorkspaceDialog onClose={() => setCreating(false)} />}</Suspense>
    </>
  );
}
