import type { IncomingMessage } from 'node:http';
import type { OneTimeLink, Principal, peopleRoutes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { type AccountLink, findLink, listPeople, type NewLink, People, useUpLink } from '@bridle/store';
import type { Handlers } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { addAccount } from './add-account.ts';
import { setPassword } from './passwords.ts';
import { stopDisabledAccounts } from './stop-disabled-accounts.ts';

function peopleOf({ store }: Services, { user }: Principal): People {
  return new People(store.database, user.id);
}

/** The token is in the fragment, which no proxy or log sees. */
function toLink(origin: string, page: AccountLink['kind'], { token, ...made }: NewLink): OneTimeLink {
  return { ...made, link: `${origin}/${page}#${token}` };
}

function refuseLink({ guesses }: Services, incoming: IncomingMessage): never {
  guesses.wrongLink(incoming);
  throw new BridleError('invalid_link', 'This link was used, withdrawn or has expired. Ask an admin for a new one.');
}

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  'GET /api/accounts': async ({ services }) => ({ items: await listPeople(services.store.database), next: null }),

  async 'PATCH /api/accounts/:id'({ services, principal, params, body }) {
    const { before, after } = await peopleOf(services, principal).change(params.id, body);
    await services.caches.clear(params.id);
    if (before.disabled !== after.disabled) await stopDisabledAccounts(services);
    return after;
  },

  async 'POST /api/accounts/:id/reset'({ services, principal, params, incoming }) {
    const made = await peopleOf(services, principal).reset(params.id);
    return toLink(services.site.originOf(incoming), 'reset', made);
  },

  'GET /api/invites': async ({ services, principal }) => ({
    items: await peopleOf(services, principal).invites(),
    next: null,
  }),

  async 'POST /api/invites'({ services, principal, body, incoming }) {
    const made = await peopleOf(services, principal).invite(body);
    return toLink(services.site.originOf(incoming), 'invite', made);
  },

  async 'DELETE /api/invites/:id'({ services, principal, params }) {
    return { email: await peopleOf(services, principal).withdraw(params.id) };
  },

  async 'POST /api/auth/read-link'({ services, body, incoming }) {
    const { kind, email } = (await findLink(services.store.database, body.token)) ?? refuseLink(services, incoming);
    return { kind, email };
  },

  async 'POST /api/auth/use-link'({ services, body: { token, password }, incoming, outgoing }) {
    const { database } = services.store;
    const link = await findLink(database, token);
    if (!link || !(await useUpLink(database, link))) return refuseLink(services, incoming);
    const { kind, email, admin, credits } = link;
    if (kind === 'invite') await addAccount(database, { email, password, admin: admin === 1, credits });
    else await setPassword(database, email, password);
    const account = await services.sessions.signIn(incoming, outgoing, email, password);
    services.guesses.markBrowser(incoming, outgoing, email);
    return account;
  },
};
