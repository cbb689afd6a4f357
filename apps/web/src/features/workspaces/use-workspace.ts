import { type RolePermission, refusalOf, type Workspace } from '@bridle/api';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api } from '../../api.ts';

/** The signed-in person's workspaces. The shell waits for them, and keeps them fresh. */
export const workspacesQuery = queryOptions({
  queryKey: ['GET /api/workspaces'],
  queryFn: () => api.call('GET /api/workspaces'),
  staleTime: 5000,
});

/** Anyone can name a workspace as another is named and add you to it, so namesakes get their ids. */
function withDistinctNames({ items }: { items: Workspace[] }): Workspace[] {
  const uses = Map.groupBy(items, ({ name }) => name);
  return items.map((each) =>
    uses.get(each.name)?.length === 1 ? each : { ...each, name: `${each.name} (${each.id})` },
  );
}

/** The person's workspaces, named for choosing among them. */
export function useWorkspaces(): Workspace[] {
  return useQuery({ ...workspacesQuery, refetchOnMount: false, select: withDistinctNames }).data ?? [];
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

/** The workspace that is open, for any screen inside the shell. */
export function useWorkspace(): Workspace {
  return use(WorkspaceContext) as Workspace;
}

/** Why the person may not do this here, or undefined if they may. */
export function useRefusal(permission: RolePermission | undefined): string | undefined {
  return permission && refusalOf(use(WorkspaceContext) as Workspace, permission);
}
