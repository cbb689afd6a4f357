import { useApprovals } from './use-approvals.ts';

/** How many calls wait for a person, up to a hundred. */
export function useApprovalCount(): number {
  return useApprovals(undefined, 5000).data?.items.length ?? 0;
}
