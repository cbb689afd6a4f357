import type { SsoSummary, ssoRoutes } from '@bridle/api';
import { toBridleError } from '@bridle/flow';
import { workspaceNames } from '@bridle/store';
import type { Exchange, Handlers, Scope } from '../../platform/http/handler.ts';
import { removeSso, saveSso } from './save-sso.ts';
import { ssoSettings } from './sso-settings.ts';
import { confirmSso, finishSso, redirectUriOf, startSso } from './sso-sign-in.ts';

/** The revision that the caller's session came by. A cookie that is sent beside a key may be anyone's. */
async function cameBy({ services, principal, incoming }: Exchange & Scope): Promise<string | undefined> {
  return principal.key ? undefined : (await services.sessions.find(incoming))?.sso;
}

async function ssoSummary(request: Exchange & Scope): Promise<SsoSummary> {
  const { store } = request.services;
  const redirectUri = redirectUriOf(request);
  const stored = await ssoSettings(store);
  if (!stored) return { redirectUri, settings: null, workspaceNames: {}, mayRequire: false };
  const { clientSecret: _, revision, ...settings } = stored;
  const names = await workspaceNames(
    store.database,
    settings.rules.map(({ workspace }) => workspace),
  );
  return {
    redirectUri,
    settings: { ...settings, rules: settings.rules.filter(({ workspace }) => names.has(workspace)) },
    workspaceNames: Object.fromEntries(names),
    mayRequire: revision === (await cameBy(request)),
  };
}

export const ssoHandlers: Handlers<typeof ssoRoutes> = {
  async 'GET /api/auth/sso'({ services }) {
    const settings = await ssoSettings(services.store);
    return { provider: settings ? { name: settings.name, required: settings.required } : null };
  },

  'POST /api/auth/sso/start': async (request) => ({ url: await startSso(request, request.body.anotherAccount) }),

  'POST /api/auth/sso/finish': (request) => finishSso(request, new URLSearchParams(request.body.query)),

  'POST /api/auth/sso/confirm': (request) => confirmSso(request, request.body),

  'GET /api/sso': ssoSummary,

  async 'PUT /api/sso'(request) {
    await saveSso(request, request.body, await cameBy(request));
    return ssoSummary(request);
  },

  'DELETE /api/sso': removeSso,

  async 'POST /api/sso/test'(request) {
    const { store, egress } = request.services;
    const settings = await ssoSettings(store);
    if (!settings) return { ok: false, detail: 'Single sign-on is not set up.' };
    const { discover, tryClient } = await import('./openid.ts');
    try {
      await tryClient(await discover(egress, settings), redirectUriOf(request));
      return {
        ok: true,
        detail: 'The provider answered, and did not refuse the client. Only signing in proves the rest.',
      };
    } catch (error) {
      return { ok: false, detail: toBridleError(error).message };
    }
  },
};
