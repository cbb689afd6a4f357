import { type Approval, hasPermission, WORKSPACE_HEADER, type Workspace } from '@bridle/api';
import { useQueries } from '@tanstack/react-query';
import { api } from '../../api.ts';
import { useWorkspace, useWorkspaces } from './use-workspace.ts';

const REFRESH_MILLISECONDS = 30_000;

/** A flow that names the person asks them in each of their workspaces. */
const isItsOwn = ({ owner }: Approval): boolean => owner === null;

/** The person's other workspaces in which something waits for them, and how much. */
export function useWaitingElsewhere(): (Workspace & { waiting: number })[] {
  const open = useWorkspace();
  const others = useWorkspaces().filter((each) => each.id !== open.id && hasPermission(each, 'approve'));
  const answers = useQueries({
    queries: others.map(({ id }) => ({
      queryKey: ['waiting in', id],
      queryFn: () => api.call('GET /api/approvals', { query: { limit: 100 }, headers: { [WORKSPACE_HEADER]: id } }),
      refetchInterval: REFRESH_MILLISECONDS,
    })),
  });
  return others
    .map((each, index) => ({ ...each, waiting: answers[index]?.data?.items.filter(isItsOwn).length ?? 0 }))
    .filter(({ waiting }) => waiting > 0);
}
