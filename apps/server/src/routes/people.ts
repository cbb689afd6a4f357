import type { IncomingMessage } from 'node:http';
import { BridleError } from '@bridle/flow';
import type { OneTimeLink, peopleRoutes } from '@bridle/flow/api';
import { type AccountLink, findLink, listPeople, type NewLink, People, useUpLink } from '@bridle/store';
import { addAccount } from '../auth/add-account.ts';
import { setPassword } from '../auth/passwords.ts';
import { stopDisabledAccounts } from '../auth/stop-disabled-accounts.ts';
import type { Caller, Handlers } from '../http/handler.ts';
import type { Services } from '../services/services.ts';

function peopleOf({ store }: Services, { account }: Caller): People {
  return new People(store.database, account.id);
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

  async 'PATCH /api/accounts/:id'({ services, caller, params, body }) {
    const { before, after } = await peopleOf(services, caller).change(params.id, body);
    await services.caches.clear(params.id);
    if (before.disabled !== after.disabled) await stopDisabledAccounts(services);
    return after;
  },

  async 'POST /api/accounts/:id/reset'({ services, caller, params, incoming }) {
    const made = await peopleOf(services, caller).reset(params.id);
    return toLink(services.site.originOf(incoming), 'reset', made);
  },

  'GET /api/invites': async ({ services, caller }) => ({
    items: await peopleOf(services, caller).invites(),
    next: null,
  }),

  async 'POST /api/invites'({ services, caller, body, incoming }) {
    const made = await peopleOf(services, caller).invite(body);
    return toLink(services.site.originOf(incoming), 'invite', made);
  },

  async 'DELETE /api/invites/:id'({ services, caller, params }) {
    return { email: await peopleOf(services, caller).withdraw(params.id) };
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
