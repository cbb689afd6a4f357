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

export function useWorkspaces(): Workspace[] {
  return useQuery({ ...workspacesQuery, refetchOnMount: false }).data?.items ?? [];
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
