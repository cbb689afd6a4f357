import type { settingsRoutes } from '@bridle/api';
import { isPrivateHost } from '@bridle/egress';
import type { OAuthClient } from '@bridle/flow';
import { BridleError, impliedProtocol, SCRIPTED_PROVIDER, toBridleError } from '@bridle/flow';
import { notFound } from '@bridle/store';
import { verifyMail } from '@bridle/tools';
import type { Handlers } from '../../platform/http/handler.ts';
import { vaultReaders } from '../tools/vault-readers.ts';

const CONNECTION_TEST_MILLISECONDS = 20_000;

function invalid(detail: string): never {
  throw new BridleError('invalid_request', detail);
}

function webUrl(text: string): URL | undefined {
  const url = URL.parse(text.trim());
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.host.includes('*')
    ? url
    : undefined;
}

/** People write `api.example.com` as often as the whole origin. */
function toOrigin(text: string, index: number): string {
  const url = webUrl(text.includes('://') ? text : `https://${text.trim()}`);
  if (url && url.href === `${url.origin}/`) return url.origin;
  return invalid(
    `origins[${index}]: An origin is a scheme and one host, with no path, such as https://api.example.com.`,
  );
}

function toBaseUrl(text: string): string {
  const url = webUrl(text);
  // Azure's addresses name a version. Any other query could hold a key, which would be stored in the clear.
  if (url && /^(\?api-version=[\w.-]+)?$/.test(url.search) && !url.hash) return url.href.replace(/\/+$/, '');
  return invalid('baseUrl: Write an http or https URL with no password or query, such as http://localhost:11434/v1.');
}

function checkOAuthClient(client: OAuthClient): OAuthClient {
  const url =
    webUrl(client.tokenUrl) ?? invalid('oauth2.tokenUrl: Write a whole URL, such as https://auth.example.com/token.');
  if (url.protocol === 'http:' && !isPrivateHost(url))
    invalid('oauth2.tokenUrl: A public host must be reached over HTTPS.');
  if (!client.clientSecret && !client.refreshToken) invalid('oauth2: Give a clientSecret, a refreshToken or both.');
  return { ...client, tokenUrl: url.href };
}

export const settingsHandlers: Handlers<typeof settingsRoutes> = {
  async 'GET /api/providers'({ data }) {
    return { items: await data.providers.list(), next: null };
  },

  async 'PUT /api/providers/:name'({ services, principal, data, params: { name }, body }) {
    if (name === SCRIPTED_PROVIDER) invalid(`"${name}" is the built-in scripted provider. Choose another name.`);
    if (!/^[\w.-]{1,64}$/.test(name)) invalid('A provider’s name has up to 64 letters, digits, dots, - and _.');
    const { kind, protocol } = body;
    const baseUrl = body.baseUrl ? toBaseUrl(body.baseUrl) : undefined;
    if (kind === 'openai-compatible' && !baseUrl) invalid('baseUrl: This is required for an OpenAI-compatible server.');
    if (protocol && !impliedProtocol(baseUrl, kind)) invalid(`protocol: The kind "${kind}" has only its own protocol.`);

    const { providers } = data;
    const stored = await providers.open(name);
    // A key that followed its provider to a new address could be read there.
    const kept = stored?.kind === kind && stored.baseUrl === baseUrl ? stored : undefined;
    const keptKey = kept?.apiKey;
    const apiKey = body.apiKey === undefined ? keptKey : body.apiKey?.trim();
    if (body.apiKey === undefined && stored?.apiKey && !keptKey)
      invalid('apiKey: Enter the key again for the new address.');
    if (!apiKey && kind !== 'openai-compatible') invalid('apiKey: This is required.');
    if (apiKey && !/^[ -~]+$/.test(apiKey)) invalid('apiKey: A key holds only printable ASCII characters.');
    const saved = await providers.put(name, { kind, baseUrl, apiKey, protocol: protocol ?? kept?.protocol });
    await services.caches.clear(principal.workspace);
    return saved;
  },

  async 'PUT /api/providers/:name/sharing'({ services, principal, data, params: { name }, body: { shared } }) {
    await data.providers.share(name, shared);
    await services.caches.clear(principal.workspace);
  },

  async 'DELETE /api/providers/:name'({ services, principal, data, params: { name } }) {
    await data.providers.remove(name);
    await services.caches.clear(principal.workspace);
  },

  async 'GET /api/providers/:name/models'({ services, principal, params: { name } }) {
    const provider = (await services.providers.provider(principal.workspace, name)) ?? notFound('provider', name);
    const signal = AbortSignal.timeout(CONNECTION_TEST_MILLISECONDS);
    const items = await provider.listModels(signal).catch((error) => {
      const detail = signal.aborted ? `The provider "${name}" did not answer in time.` : toBridleError(error).message;
      throw new BridleError('provider_failed', detail);
    });
    return { items, next: null };
  },

  async 'GET /api/secrets'({ data }) {
    return { items: await data.secrets.list(), next: null };
  },

  async 'GET /api/vault-readers'({ data }) {
    return { items: await vaultReaders(data), next: null };
  },

  async 'PUT /api/secrets/:name'({ data, params: { name }, body }) {
    if (!/^[A-Za-z_][\w-]{0,63}$/.test(name))
      invalid('A secret’s name has up to 64 letters, digits, - and _, as in SHOP_TOKEN.');
    if ((body.value === undefined) === (body.oauth2 === undefined)) invalid('Send either value or oauth2.');
    const value = body.oauth2 ? checkOAuthClient(body.oauth2) : (body.value as string);
    const origins = [...new Set(body.origins.map(toOrigin))];
    return data.secrets.put(name, { value, origins });
  },

  'DELETE /api/secrets/:name': ({ data, params }) => data.secrets.remove(params.name),

  'GET /api/mail': ({ services, principal }) => services.mail.summary(principal.user.admin),

  async 'PUT /api/mail'({ services, body }) {
    await services.mail.set(body);
    return services.mail.summary(true);
  },

  'DELETE /api/mail': ({ services }) => services.mail.remove(),

  async 'POST /api/mail/test'({ services }) {
    const settings = await services.mail.settings();
    if (!settings) return { ok: false, detail: 'No mail server is set.' };
    return verifyMail(settings, AbortSignal.timeout(CONNECTION_TEST_MILLISECONDS)).then(
      () => ({ ok: true, detail: 'The mail server accepted the connection.' }),
      (error) => ({ ok: false, detail: toBridleError(error).message }),
    );
  },
};
