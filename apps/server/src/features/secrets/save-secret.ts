import type { Parsed, SecretSummary } from '@bridle/api';
import { isPrivateHost } from '@bridle/egress';
import type { OAuthClient } from '@bridle/flow';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { webUrl } from '../../platform/http/web-url.ts';
import { auditedSparingLiveSecrets } from '../tools/live-uses.ts';

/** People write `api.example.com` as often as the whole origin. */
function toOrigin(text: string, index: number): string {
  const url = webUrl(text.includes('://') ? text : `https://${text.trim()}`);
  if (url && url.href === `${url.origin}/`) return url.origin;
  return invalid(
    `origins[${index}]: An origin is a scheme and one host, with no path, such as https://api.example.com.`,
  );
}

function checkOAuthClient(client: OAuthClient): OAuthClient {
  const url =
    webUrl(client.tokenUrl) ?? invalid('oauth2.tokenUrl: Write a whole URL, such as https://auth.example.com/token.');
  if (url.protocol === 'http:' && !isPrivateHost(url))
    invalid('oauth2.tokenUrl: A public host must be reached over HTTPS.');
  if (!client.clientSecret && !client.refreshToken) invalid('oauth2: Give a clientSecret, a refreshToken or both.');
  return { ...client, tokenUrl: url.href };
}

export async function saveSecret(
  scope: Scope,
  name: string,
  body: Parsed<'PUT /api/secrets/:name', 'body'>,
): Promise<SecretSummary> {
  if (!/^[A-Za-z_][\w-]{0,63}$/.test(name))
    invalid('A secret’s name has up to 64 letters, digits, - and _, as in SHOP_TOKEN.');
  if ((body.value === undefined) === (body.oauth2 === undefined)) invalid('Send either value or oauth2.');
  const value = body.oauth2 ? checkOAuthClient(body.oauth2) : (body.value as string);
  const origins = [...new Set(body.origins.map(toOrigin))];
  return auditedSparingLiveSecrets(scope, ({ data, audit }) => {
    audit('secret.stored', name, `For ${origins.join(', ')}`);
    return data.secrets.put(name, { value, origins });
  });
}
