import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { cookieJar } from './cookie-jar.ts';

const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const CLAIMS = ['email', 'email_verified', 'xms_edov', 'tid', 'hasgroups', 'groups', 'realm_access'];
const LOGIN_PAGE = `<!doctype html><title>Provider</title><form method="post">
  <label>User <input name="user"></label><button>Log in</button><button name="cancel" value="1">Cancel</button></form>`;

/**
 * A real `oidc-provider` on loopback. `people` has each subject's claims. They are in the ID token if `fat`, and else only
 * at the userinfo endpoint. Its login page is ours, since the library's own loads a font from the internet.
 */
export async function startIdentityProvider(redirectUri, { fat = false, basicOnly = false } = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const settings = {
    name: 'Acme ID',
    issuer: `http://127.0.0.1:${server.address().port}`,
    clientId: 'bridle.apps-1',
    clientSecret: 'a secret with +/=~ and %41',
  };
  const people = {};
  const provider = new Provider(settings.issuer, {
    clients: [{ client_id: settings.clientId, client_secret: settings.clientSecret, redirect_uris: [redirectUri] }],
    ...(basicOnly && { clientAuthMethods: ['client_secret_basic'] }),
    jwks: { keys: [key] },
    cookies: { keys: ['for the test'] },
    claims: { openid: ['sub'], email: CLAIMS, profile: ['name'] },
    conformIdTokenClaims: !fat,
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    renderError: (context, error) => Object.assign(context, { body: error }),
    async loadExistingGrant({ oidc }) {
      const grant = new provider.Grant({ clientId: oidc.client.clientId, accountId: oidc.session.accountId });
      grant.addOIDCScope('openid email profile');
      await grant.save();
      return grant;
    },
  });
  const serveProvider = provider.callback();
  const paths = [];
  server.on('request', async (request, response) => {
    paths.push(request.url.split('?')[0]);
    if (!request.url.startsWith('/interaction/')) return serveProvider(request, response);
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const form = new URLSearchParams(await text(request));
    const refusal = { error: 'access_denied', error_description: 'The user said no' };
    const result = form.has('cancel') ? refusal : { login: { accountId: form.get('user') } };
    await provider.interactionFinished(request, response, result);
  });

  return {
    settings,
    people,
    paths,
    /** Goes through its pages as a new browser would, and gives the query that it sends back. */
    async logIn(url, user) {
      const jar = cookieJar();
      let next = new URL(url);
      while (next.origin === settings.issuer && !next.href.startsWith(redirectUri)) {
        const form = next.pathname.startsWith('/interaction/') && { method: 'POST', body: `user=${user}` };
        const response = jar.take(await fetch(next, { ...form, headers: jar.headers(), redirect: 'manual' }));
        if (!response.headers.has('location')) throw new Error(await response.text());
        next = new URL(response.headers.get('location'), next);
      }
      return next.search;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
