import type { FileValue } from '@bridle/flow';
import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { inWorkspace } from '../../workspace-address.ts';

/** The id of the approval whose files are shown. An approver may read those, and no other file. */
export const ApprovalContext = createContext<string | undefined>(undefined);

/** Where the browser gets a file's bytes, under the name that its flow gave it. */
export function useFileAddress({ file, name }: FileValue): string {
  const approval = use(ApprovalContext);
  const path = approval ? `/api/approvals/${approval}/files/${file}` : `/api/files/${file}`;
  return inWorkspace(`${path}?${new URLSearchParams({ name: name.slice(-1000) })}`);
}

/** Whether the server has said that there is no such file. */
export function useIsRemoved(address: string): boolean {
  const queryFn = async (): Promise<boolean> => (await fetch(address, { method: 'HEAD' })).status === 404;
  return useQuery({ queryKey: [address], queryFn, staleTime: 10_000 }).data === true;
}
