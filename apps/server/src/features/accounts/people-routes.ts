import type { IncomingMessage } from 'node:http';
import type { OneTimeLink, Principal, peopleRoutes } from '@bridle/api';
import { inOwnWorkspace } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import type { Store } from '@bridle/store';
import { type AccountLink, findLink, listPeople, type NewLink, People, useUpLink } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { addAccount } from './add-account.ts';
import { countWrongLink, markBrowser } from './guesses.ts';
import { hashNewPassword, setPassword } from './passwords.ts';
import { stopDisabledAccounts } from './stop-disabled-accounts.ts';

function peopleOf(store: Store, { user }: Principal): People {
  return new People(store.database, user.id);
}

/** The token is in the fragment, which no proxy or log sees. */
function toLink(origin: string, page: AccountLink['kind'], { token, ...made }: NewLink): OneTimeLink {
  return { ...made, link: `${origin}/${page}#${token}` };
}

async function refuseLink(services: Services, incoming: IncomingMessage): Promise<never> {
  await countWrongLink(services, incoming);
  throw new BridleError('invalid_link', 'This link was used, withdrawn or has expired. Ask an admin for a new one.');
}

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  'GET /api/accounts': async ({ services }) => ({ items: await listPeople(services.store.database), next: null }),

  async 'PATCH /api/accounts/:id'({ services, principal, params, body }) {
    const { before, after } = await audited(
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
    await services.caches.clear(params.id);
    if (before.disabled !== after.disabled) await stopDisabledAccounts(services);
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

  async 'POST /api/auth/read-link'({ services, body, incoming }) {
    const { kind, email } =
      (await findLink(services.store.database, body.token)) ?? (await refuseLink(services, incoming));
    return { kind, email };
  },

  async 'POST /api/auth/use-link'({ services, body: { token, password }, incoming, outgoing }) {
    const link = (await findLink(services.store.database, token)) ?? (await refuseLink(services, incoming));
    const { kind, email, admin, credits } = link;
    const passwordHash = await hashNewPassword(password);
    const isUsed = await services.store.transaction(async ({ database, audit }) => {
      if (!(await useUpLink(database, link))) return false;
      const user = await (kind === 'invite'
        ? addAccount(database, { email, passwordHash, admin: admin === 1, credits })
        : setPassword(database, email, passwordHash));
      const detail = 'With an invite or reset link';
      await audit.record(inOwnWorkspace(user), { action: 'account.password_set', target: email, detail });
      return true;
    });
    if (!isUsed) return refuseLink(services, incoming);
    const account = await services.sessions.signIn(incoming, outgoing, email, password);
    markBrowser({ services, incoming, outgoing }, email);
    return account;
  },
};
