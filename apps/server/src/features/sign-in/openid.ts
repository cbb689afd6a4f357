import type { Egress } from '@bridle/egress';
import { BridleError } from '@bridle/flow';
import * as client from 'openid-client';
import { type Claims, GOOGLE, needsUserInfo, type Profile, readProfile } from './claims.ts';
import type { SsoSettings } from './sso-settings.ts';

const TIMEOUT_SECONDS = 10;
const LONGEST_REPLY_BYTES = 1024 * 1024;

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  redirectUri: string;
}

/** An admin chose the issuer, so it may be on a private network. Any other host that it names may not. */
function fetchThrough(egress: Egress, issuer: URL): client.CustomFetch {
  return async (address, { method, headers, body, signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000) }) => {
    const url = new URL(address);
    const reply = await egress.request({
      method,
      url,
      headers,
      body: body?.toString(),
      signal,
      maxRedirects: 0,
      maxBytes: LONGEST_REPLY_BYTES,
      mayBePrivate: url.origin === issuer.origin,
    });
    return new Response(reply.body.length > 0 ? Buffer.from(reply.body) : null, reply);
  };
}

/** In the body where that is offered, since providers disagree on how a Basic header is escaped. */
function sendSecret(secret: string): client.ClientAuth {
  return (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
}

/** OAuth's code for a refusal, and the provider's words. */
function refusalIn(error: unknown): { error?: string; error_description?: string } | undefined {
  if (error instanceof client.WWWAuthenticateChallengeError) return error.cause[0]?.parameters;
  return error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError
    ? error
    : undefined;
}

function reasonOf(error: unknown): string {
  const refusal = refusalIn(error);
  if (refusal?.error) return `it answered ${[refusal.error, refusal.error_description].filter(Boolean).join(': ')}`;
  if (!(error instanceof Error)) return String(error);
  const { cause } = error;
  if (cause instanceof Response) return `it answered with status ${cause.status}, and not as OpenID Connect asks`;
  const named = (cause as { body?: Claims } | undefined)?.body?.issuer;
  if (named) return `it calls itself ${named}`;
  // The library's own message is general, and its cause's is exact.
  return error instanceof client.ClientError && cause instanceof Error ? reasonOf(cause) : error.message;
}

function failure(what: string, cause: unknown): BridleError {
  return new BridleError('sso_failed', `${what}: ${reasonOf(cause).slice(0, 400).replace(/\.$/, '')}.`, { cause });
}

/** Reads the provider's description of itself. */
export async function discover(egress: Egress, settings: SsoSettings): Promise<client.Configuration> {
  const issuer = new URL(settings.issuer);
  const plainHttp = issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
  try {
    return await client.discovery(issuer, settings.clientId, undefined, sendSecret(settings.clientSecret), {
      [client.customFetch]: fetchThrough(egress, issuer),
      execute: [client.enableNonRepudiationChecks, ...plainHttp],
      timeout: TIMEOUT_SECONDS,
    });
  } catch (error) {
    throw failure(`The provider at ${settings.issuer} could not be used`, error);
  }
}

export async function beginAttempt(
  provider: client.Configuration,
  { scopes }: SsoSettings,
  redirectUri: string,
  choosesAccount: boolean,
): Promise<{ attempt: Attempt; url: string }> {
  const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
  const url = client.buildAuthorizationUrl(provider, {
    redirect_uri: redirectUri,
    scope: [...new Set(['openid', 'email', 'profile', ...scopes])].join(' '),
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    // Google does not document `login`.
    ...(choosesAccount && { prompt: provider.serverMetadata().issuer === GOOGLE ? 'select_account' : 'login' }),
  });
  return { attempt: { state, nonce, verifier, redirectUri }, url: url.href };
}

/** Trades the code in the provider's answer for who has signed in. No token is kept. */
export async function finishAttempt(
  provider: client.Configuration,
  settings: SsoSettings,
  attempt: Attempt,
  query: URLSearchParams,
): Promise<Profile & { issuer: string; subject: string }> {
  try {
    const tokens = await client.authorizationCodeGrant(provider, new URL(`${attempt.redirectUri}?${query}`), {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.verifier,
    });
    // Expecting a nonce makes the library insist on an ID token.
    const idToken = tokens.claims() as client.IDToken;
    const asksMore = provider.serverMetadata().userinfo_endpoint && needsUserInfo(idToken, settings);
    const userInfo = asksMore ? await client.fetchUserInfo(provider, tokens.access_token, idToken.sub) : {};
    return { issuer: idToken.iss, subject: idToken.sub, ...readProfile(idToken, userInfo, settings.groupsClaim) };
  } catch (error) {
    throw failure('The provider did not sign you in', error);
  }
}

/** Sends a made-up code. A provider that accepts the client goes on to refuse the code. */
export async function tryClient(provider: client.Configuration, redirectUri: string): Promise<void> {
  const grant = {
    code: client.randomState(),
    redirect_uri: redirectUri,
    code_verifier: client.randomPKCECodeVerifier(),
  };
  await client.genericGrantRequest(provider, 'authorization_code', grant).catch((error) => {
    if (refusalIn(error)?.error !== 'invalid_grant')
      throw failure('The provider did not accept the client’s id and secret', error);
  });
}
