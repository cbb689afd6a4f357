import { inOwnWorkspace, type Principal, type peopleRoutes, personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import {
  findLink,
  hasAccounts,
  invitedTo,
  listPeople,
  People,
  type Store,
  useUpLink,
  workspacesOf,
} from '@bridle/store';
import { audited, auditedClearingCaches } from '../../platform/audit.ts';
import type { Exchange, Handlers } from '../../platform/http/handler.ts';
import { assertMayUseLink, startSession } from '../sign-in/password-sign-in.ts';
import { acceptInvite } from './accept-invite.ts';
import { askForReset, canMailResets } from './forgotten-password.ts';
import { countWrongLink } from './guesses.ts';
import { inviteMail, resetMail, sendLink } from './link-mails.ts';
import { hashNewPassword, setPassword } from './passwords.ts';
import { assertSetupToken } from './setup-token.ts';
import { stopRestingWorkspaces } from './stop-resting-workspaces.ts';

function peopleOf(store: Store, principal: Principal): People {
  return new People(store.database, personOf(principal).id);
}

async function refuseLink(exchange: Exchange): Promise<never> {
  await countWrongLink(exchange);
  throw new BridleError(
    'invalid_link',
    'This link was used, replaced or withdrawn, has expired, or was not copied whole. Ask an admin for a new one.',
  );
}

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  'GET /api/accounts': async ({ services }) => ({ items: await listPeople(services.store.database), next: null }),

  async 'PATCH /api/accounts/:id'({ services, principal, params, body }) {
    const { before, after } = await auditedClearingCaches(
      { services, principal },
      async ({ store, audit }) => {
        const changed = await peopleOf(store, principal).change(params.id, body);
        const { email, admin, disabled } = changed.after;
        const role = body.admin !== undefined && (admin ? 'Admin' : 'Member');
        if (body.disabled !== undefined) audit(disabled ? 'account.disabled' : 'account.enabled', email, role);
        else if (role) audit('account.role_changed', email, role);
        return changed;
      },
      params.id,
    );
    for (const { id } of await workspacesOf(services.store.database, params.id)) await services.caches.clear(id);
    if (before.disabled !== after.disabled) await stopRestingWorkspaces(services);
    return after;
  },

  async 'POST /api/accounts/:id/reset'({ services, principal, params, incoming }) {
    const made = await audited(
      { services, principal },
      async ({ store, audit }) => {
        const link = await peopleOf(store, principal).reset(params.id);
        audit('account.reset', link.email);
        return link;
      },
      params.id,
    );
    return sendLink(services, services.site.originOf(incoming), made, resetMail(personOf(principal).email));
  },

  'GET /api/invites': async ({ services, principal }) => ({
    items: await peopleOf(services.store, principal).invites(),
    next: null,
  }),

  async 'POST /api/invites'({ services, principal, body, incoming }) {
    const { email, admin, credits } = body;
    const { workspace, ...made } = await audited({ services, principal }, async ({ store, audit }) => {
      const link = await peopleOf(store, principal).invite(body);
      const place = link.workspace && `${link.workspace.role} in ${link.workspace.name}`;
      const cap = credits === null ? 'no cap' : `${credits} credits`;
      audit('account.invited', email, admin ? 'Admin' : 'Member', cap, place);
      return link;
    });
    return sendLink(services, services.site.originOf(incoming), made, inviteMail(personOf(principal).email, workspace));
  },

  'DELETE /api/invites/:id': (request) =>
    audited(request, async ({ store, audit }) => {
      const email = await peopleOf(store, request.principal).withdraw(request.params.id);
      audit('account.invite_withdrawn', email);
      return { email };
    }),

  async 'POST /api/auth/read-link'(request) {
    const { database } = request.services.store;
    const link = (await findLink(database, request.body.token)) ?? (await refuseLink(request));
    return { kind: link.kind, email: link.email, workspace: (await invitedTo(database, link)) ?? null };
  },

  async 'POST /api/auth/read-setup-link'(request) {
    if (await hasAccounts(request.services.store.database))
      throw new BridleError('already_set_up', 'The first account exists already. Sign in instead.');
    await assertSetupToken(request, request.body.token);
  },

  'GET /api/auth/forgot-password': async (request) => ({ available: await canMailResets(request) }),

  'POST /api/auth/forgot-password': (request) => askForReset(request, request.body.email),

  async 'POST /api/auth/use-link'(request) {
    const { services, body } = request;
    const link = (await findLink(services.store.database, body.token)) ?? (await refuseLink(request));
    const { kind, email } = link;
    const passwordHash = await hashNewPassword(body.password);
    await assertMayUseLink(services, email, body.code);
    const account = await services.store.transaction(async (store) => {
      const { database, audit } = store;
      if (!(await useUpLink(database, link))) return undefined;
      const user = await (kind === 'invite'
        ? acceptInvite(store, link, passwordHash)
        : setPassword(database, email, passwordHash));
      const detail = 'With an invite or reset link';
      await audit.record(inOwnWorkspace(user), { action: 'account.password_set', target: email, detail });
      return user;
    });
    return account ? startSession(request, account) : refuseLink(request);
  },
};
