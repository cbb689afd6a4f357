import { inOwnWorkspace, type OneTimeLink, type Principal, type peopleRoutes, personOf } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import {
  type AccountLink,
  findLink,
  listPeople,
  type NewLink,
  People,
  type Store,
  useUpLink,
  workspacesOf,
} from '@bridle/store';
import { audited, auditedClearingCaches } from '../../platform/audit.ts';
import type { Exchange, Handlers } from '../../platform/http/handler.ts';
import { addAccount } from './add-account.ts';
import { countWrongLink, markBrowser } from './guesses.ts';
import { hashNewPassword, setPassword } from './passwords.ts';
import { stopRestingWorkspaces } from './stop-resting-workspaces.ts';

function peopleOf(store: Store, principal: Principal): People {
  return new People(store.database, personOf(principal).id);
}

/** The token is in the fragment, which no proxy or log sees. */
function toLink(origin: string, page: AccountLink['kind'], { token, ...made }: NewLink): OneTimeLink {
  return { ...made, link: `${origin}/${page}#${token}` };
}

async function refuseLink(exchange: Exchange): Promise<never> {
  await countWrongLink(exchange);
  throw new BridleError('invalid_link', 'This link was used, withdrawn or has expired. Ask an admin for a new one.');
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
    return toLink(services.site.originOf(incoming), 'reset', made);
  },

  'GET /api/invites': async ({ services, principal }) => ({
    items: await peopleOf(services.store, principal).invites(),
    next: null,
  }),

  async 'POST /api/invites'({ services, principal, body, incoming }) {
    const { email, admin, credits } = body;
    const made = await audited({ services, principal }, ({ store, audit }) => {
      audit('account.invited', email, admin ? 'Admin' : 'Member', credits === null ? 'no cap' : `${credits} credits`);
      return peopleOf(store, principal).invite(body);
    });
    return toLink(services.site.originOf(incoming), 'invite', made);
  },

  'DELETE /api/invites/:id': (request) =>
    audited(request, async ({ store, audit }) => {
      const email = await peopleOf(store, request.principal).withdraw(request.params.id);
      audit('account.invite_withdrawn', email);
      return { email };
    }),

  async 'POST /api/auth/read-link'(request) {
    const { kind, email } =
      (await findLink(request.services.store.database, request.body.token)) ?? (await refuseLink(request));
    return { kind, email };
  },

  async 'POST /api/auth/use-link'(request) {
    const { services, body, incoming, outgoing } = request;
    const link = (await findLink(services.store.database, body.token)) ?? (await refuseLink(request));
    const { kind, email, admin, credits } = link;
    const passwordHash = await hashNewPassword(body.password);
    const isUsed = await services.store.transaction(async ({ database, audit }) => {
      if (!(await useUpLink(database, link))) return false;
      const user = await (kind === 'invite'
        ? addAccount(database, { email, passwordHash, admin: admin === 1, credits })
        : setPassword(database, email, passwordHash));
      const detail = 'With an invite or reset link';
      await audit.record(inOwnWorkspace(user), { action: 'account.password_set', target: email, detail });
      return true;
    });
    if (!isUsed) return refuseLink(request);
    const account = await services.sessions.signIn(incoming, outgoing, email, body.password);
    markBrowser(request, email);
    return account;
  },
};
