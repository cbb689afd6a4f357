import { hasPermission, type Workspace } from '@bridle/api';
import { useWorkspace, useWorkspaces } from '../workspaces/use-workspace.ts';

/** The person's other workspaces whose flows they may see. With none, there is nowhere to promote to. */
export function useTargets(): Workspace[] {
  const { id } = useWorkspace();
  return useWorkspaces().filter((other) => other.id !== id && hasPermission(other, 'read'));
}
