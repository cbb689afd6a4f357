import type { Member } from '@bridle/api';
import type { UseQueryResult } from '@tanstack/react-query';
import { refreshing } from '../../query-client.ts';
import { refresh } from '../../shell/refresh.ts';
import { useApi } from '../../use-api.ts';
import { useAccount } from '../auth/session.ts';
import { useRefusal, useWorkspace } from './use-workspace.ts';

/** The open workspace's members. Idle for an approver, who may not see them. */
export function useMembers(): UseQueryResult<Member[]> {
  const { id } = useWorkspace();
  const enabled = !useRefusal('read');
  return useApi('GET /api/workspaces/:id/members', { id }, { select: ({ items }) => items, enabled, ...refreshing });
}

export function refreshMembers(): Promise<void> {
  return refresh('GET /api/workspaces', 'GET /api/workspaces/:id/members');
}

/** Whether the person can neither leave nor take another role. */
export function useIsLastOwner(): boolean {
  const { email } = useAccount();
  const { role } = useWorkspace();
  const members = useMembers().data ?? [];
  return role === 'owner' && !members.some((each) => each.email !== email && each.role === 'owner' && !each.disabled);
}
