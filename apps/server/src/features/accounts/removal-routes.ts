import { assertPermission, personOf, type removalRoutes, type WorkspaceContents } from '@bridle/api';
import {
  type AuditEvent,
  contentsOf,
  findMember,
  findPerson,
  markDeleted,
  notFound,
  People,
  workspacesToLeave,
} from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { eraseOrphanedChats } from '../chat/erase-chats.ts';
import { stopRestingWorkspaces } from './stop-resting-workspaces.ts';

function deletionOf({ name, flows, members }: WorkspaceContents): AuditEvent {
  return { action: 'workspace.deleted', target: name, detail: `Flows: ${flows}; members: ${members.length}` };
}

/** Makes a removal hold in every process, and starts the purge. */
async function afterRemoval(services: Services, workspaces: string[]): Promise<void> {
  try {
    for (const workspace of workspaces) await services.caches.clear(workspace);
    await stopRestingWorkspaces(services);
  } finally {
    services.jobs.runSoon();
  }
}

export const removalHandlers: Handlers<typeof removalRoutes> = {
  'GET /api/workspaces/:id/contents': ({ services, principal }) =>
    contentsOf(services.store.database, principal.workspace),

  async 'DELETE /api/workspaces/:id'({ services, principal }) {
    const { workspace } = principal;
    await services.store.transaction(async ({ database, audit }) => {
      // Another owner may just have taken the role away.
      const member = await findMember(database, personOf(principal), workspace);
      assertPermission(member ?? notFound('workspace', workspace), 'manage');
      await audit.record(principal, deletionOf(await markDeleted(database, workspace)));
    });
    await afterRemoval(services, [workspace]);
  },

  async 'GET /api/accounts/:id/memberships'({ services: { store }, params }) {
    return { items: await workspacesToLeave(store.database, await findPerson(store.database, params.id)), next: null };
  },

  async 'POST /api/accounts/:id/remove'({ services, principal, params, body }) {
    const left = await audited({ services, principal }, async ({ store, audit }) => {
      const people = new People(store.database, personOf(principal).id);
      const { email, workspaces } = await people.remove(params.id, new Map(Object.entries(body.workspaces)));
      for (const { choice, ...workspace } of workspaces) {
        const record = (event: AuditEvent): Promise<void> =>
          store.audit.record({ ...principal, workspace: workspace.id }, event);
        if (choice === 'delete') await record(deletionOf(workspace));
        else {
          if (choice) await record({ action: 'workspace.handed_over', target: choice.handTo, detail: `From ${email}` });
          await record({ action: 'workspace.member_removed', target: email, detail: 'Removed from the server' });
        }
      }
      audit('account.removed', email);
      return workspaces;
    });
    await afterRemoval(services, [params.id, ...left.map(({ id }) => id)]);
    await eraseOrphanedChats(services);
  },
};
