import type { RolePermission } from '@bridle/api';
import { useApi } from '../../use-api.ts';
import { useRefusal } from '../workspaces/use-workspace.ts';

/** What it takes to change this flow's live version. Where the flow names approvers, that takes an owner. */
export function useLivePermission(slug: string): RolePermission {
  const mayPublish = !useRefusal('publish');
  const isOwner = !useRefusal('manage');
  const { data } = useApi(
    'GET /api/flows/:slug/approvers',
    { slug },
    { enabled: mayPublish && !isOwner, asOf: ['named'] },
  );
  return mayPublish && data?.approvers.length ? 'manage' : 'publish';
}
