import { assertPermission, email, type Principal, personOf, type Workspace, type workspaceRoutes } from '@bridle/api';
import { createWorkspace, type Database, notFound, workspacesOf } from '@bridle/store';
import { auditedClearingCaches } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import { parseRequest } from '../../platform/http/parse-request.ts';
import { stopRestingWorkspaces } from '../accounts/stop-resting-workspaces.ts';

async function asSeenBy(database: Database, principal: Principal, id: string): Promise<Workspace> {
  const workspaces = await workspacesOf(database, personOf(principal).id);
  return workspaces.find((workspace) => workspace.id === id) ?? notFound('workspace', id);
}

export const workspaceHandlers: Handlers<typeof workspaceRoutes> = {
  async 'GET /api/workspaces'({ services, principal }) {
    return { items: await workspacesOf(services.store.database, personOf(principal).id), next: null };
  },

  'POST /api/workspaces': ({ services, principal, body: { name } }) =>
    services.store.transaction(async ({ database, audit }) => {
      const id = await createWorkspace(database, personOf(principal), name);
      await audit.record({ ...principal, workspace: id }, { action: 'workspace.created', target: name });
      return asSeenBy(database, principal, id);
    }),

  'PATCH /api/workspaces/:id': ({ params: { id }, body, ...scope }) =>
    auditedClearingCaches(scope, async ({ store, data, audit }) => {
      const before = await asSeenBy(store.database, scope.principal, id);
      const after = { ...before, ...body };
      await data.members.change(body);
      if (after.name !== before.name) audit('workspace.renamed', after.name, `From ${before.name}`);
      if (after.onlyOwnersPublish !== before.onlyOwnersPublish)
        audit('workspace.publishers_set', after.name, after.onlyOwnersPublish ? 'Owners' : 'Owners and editors');
      return after;
    }),

  'GET /api/workspaces/:id/members': async ({ data }) => ({ items: await data.members.list(), next: null }),

  'PUT /api/workspaces/:id/members/:email': ({ params, body: { role }, ...scope }) =>
    auditedClearingCaches(scope, async ({ data, audit }) => {
      const address = parseRequest(email, params.email, 'The address');
      const before = await data.members.put(address, role);
      if (before === undefined) audit('workspace.member_added', address, `As ${role}`);
      else if (before !== role) audit('workspace.role_changed', address, `From ${before} to ${role}`);
      return (await data.members.list()).find((member) => member.email === address) ?? notFound('member', address);
    }),

  async 'DELETE /api/workspaces/:id/members/:email'({ params, ...scope }) {
    const address = params.email.trim().toLowerCase();
    if (address !== personOf(scope.principal).email) assertPermission(scope.principal, 'manage');
    await auditedClearingCaches(scope, async ({ data, audit }) => {
      await data.members.remove(address);
      audit('workspace.member_removed', address);
    });
    await stopRestingWorkspaces(scope.services);
  },
};
