import { SSO_CALLBACK_PATH, type SsoChallenge, type SsoSession } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import { deriveKey, Sealer } from '@bridle/store';
import { parse, serialize } from 'hono/utils/cookie';
import { LRUCache } from 'lru-cache';
import type { Configuration } from 'openid-client';
import type { Exchange } from '../../platform/http/handler.ts';
import { defineService, type Services } from '../../platform/services.ts';
import { countFailedSignIn, countGuess } from '../accounts/guesses.ts';
import { isPassword } from '../accounts/passwords.ts';
import { stopRestingWorkspaces } from '../accounts/stop-resting-workspaces.ts';
import { isInGroup } from './claims.ts';
import { applyRules } from './group-rules.ts';
import type { Attempt } from './openid.ts';
import { startSession } from './password-sign-in.ts';
import { hasSecondFactor, passSecondFactor } from './second-factor.ts';
import { enterAccount, type Match, matchAccount, type Visitor } from './sso-accounts.ts';
import { refuse, type SsoSettings, ssoSettings } from './sso-settings.ts';

const DESCRIPTION_MILLISECONDS = 600_000;
const TOO_LATE = 'This sign-in took too long, was finished already, or began in another browser. Try again.';

const providersOf = defineService(
  ({ egress }) =>
    new LRUCache<string, Configuration, SsoSettings>({
      max: 4,
      ttl: DESCRIPTION_MILLISECONDS,
      fetchMethod: async (_revision, _stale, { context }) => (await import('./openid.ts')).discover(egress, context),
    }),
);

function providerOf(services: Services, settings: SsoSettings): Promise<Configuration> {
  return providersOf(services).forceFetch(settings.revision, { context: settings });
}

/** A sign-in under way is kept by the browser, sealed, so that any process of a cluster can go on with it. */
const sealerOf = defineService(
  ({ installationKeys }) => new Sealer(deriveKey(installationKeys.masterKey, 'sign-in').toString('hex')),
);

interface Sealed {
  attempt: Attempt;
  visitor: Visitor;
}

function seal<Kind extends keyof Sealed>(
  services: Services,
  kind: Kind,
  revision: string,
  value: Sealed[Kind],
): string {
  const until = Date.now() + limits.ssoAttemptSeconds * 1000;
  return sealerOf(services).seal(JSON.stringify({ until, value }), [kind, revision]);
}

function open<Kind extends keyof Sealed>(services: Services, kind: Kind, revision: string, sealed = ''): Sealed[Kind] {
  try {
    const { until, value } = JSON.parse(sealerOf(services).open(sealed, [kind, revision]));
    return until > Date.now() ? value : refuse(TOO_LATE);
  } catch {
    return refuse(TOO_LATE);
  }
}

/** Each attempt has a cookie of its own, so that two tabs can sign in at once. */
const cookieFor = (state: string | null): string => `bridle_sso_${state}`;

function setCookie({ services, incoming, outgoing }: Exchange, { state }: Attempt, value: string): void {
  const scope = { path: '/api/auth/sso/finish', httpOnly: true, sameSite: 'Strict' } as const;
  const options = { ...scope, maxAge: value ? limits.ssoAttemptSeconds : 0, secure: services.site.isSecure(incoming) };
  outgoing.appendHeader('set-cookie', serialize(cookieFor(state), value, options));
}

async function settingsInForce({ store }: Services): Promise<SsoSettings> {
  return (await ssoSettings(store)) ?? refuse('Single sign-on is not set up on this server.');
}

export function redirectUriOf({ services, incoming }: Exchange): string {
  return services.site.originOf(incoming) + SSO_CALLBACK_PATH;
}

/** Gives the provider's page that the browser is to go to. */
export async function startSso(exchange: Exchange, choosesAccount: boolean): Promise<string> {
  const { services, incoming } = exchange;
  const settings = await settingsInForce(services);
  const redirect = new URL(redirectUriOf(exchange));
  // The browser would come back to another host, without this one's cookie.
  if (incoming.headers.origin && URL.parse(incoming.headers.origin)?.hostname !== redirect.hostname)
    refuse(`Open Bridle at ${redirect.origin} to sign in with ${settings.name}.`);
  const { beginAttempt } = await import('./openid.ts');
  const provider = await providerOf(services, settings);
  const { attempt, url } = await beginAttempt(provider, settings, redirect.href, choosesAccount);
  setCookie(exchange, attempt, seal(services, 'attempt', settings.revision, attempt));
  return url;
}

/**
 * The hash of the password that must be given before the account is linked. Bridle never verified its address, so
 * whoever chose that password may be someone else, who would then share the account and what its groups give.
 */
function passwordToProve({ credentials, isLinked }: Match): string | undefined {
  return (!isLinked && credentials?.passwordHash) || undefined;
}

async function admit(exchange: Exchange, settings: SsoSettings, visitor: Visitor, proven: Match): Promise<SsoSession> {
  const { services } = exchange;
  const { account, changes } = await services.store.transaction(async (store) => {
    const match = await matchAccount(store, settings, visitor);
    const [now, before] = [match.credentials, proven.credentials];
    const isSame = now?.account.id === before?.account.id && now?.passwordHash === before?.passwordHash;
    if (!isSame && !match.isLinked) refuse('The account was changed meanwhile. Try again.');
    const entered = await enterAccount(store, settings, visitor, match);
    const groups = settings.rules.length > 0 ? visitor.groups : [];
    return { account: entered, changes: groups ? await applyRules(store, entered, settings.rules, groups) : [] };
  });
  for (const { workspace } of changes) await services.caches.clear(workspace);
  if (changes.length > 0) await stopRestingWorkspaces(services);
  await startSession(exchange, account, settings.revision);
  return { account, joined: changes.find(({ before }) => !before)?.workspace ?? null };
}

export async function finishSso(exchange: Exchange, query: URLSearchParams): Promise<SsoSession | SsoChallenge> {
  const { services, incoming } = exchange;
  const settings = await settingsInForce(services);
  const cookies = parse(incoming.headers.cookie ?? '');
  const attempt = open(services, 'attempt', settings.revision, cookies[cookieFor(query.get('state'))]);
  setCookie(exchange, attempt, '');
  const { finishAttempt } = await import('./openid.ts');
  const { issuer, subject, groups, ...address } = await countFailedSignIn(exchange, async () =>
    finishAttempt(await providerOf(services, settings), settings, attempt, query),
  );
  const visitor: Visitor = {
    ...address,
    identity: { issuer, subject, client_id: settings.clientId },
    groups: groups && settings.rules.map(({ group }) => group).filter((group) => isInGroup(groups, group)),
  };
  const match = await matchAccount(services.store, settings, visitor);
  const needsCode = match.credentials && (await hasSecondFactor(services.store, match.credentials.account));
  const needs = passwordToProve(match) ? 'password' : needsCode && 'code';
  if (!needs) return admit(exchange, settings, visitor, match);
  return { ticket: seal(services, 'visitor', settings.revision, visitor), email: match.email, needs };
}

export async function confirmSso(
  exchange: Exchange,
  { ticket, password = '', code }: { ticket: string; password?: string; code?: string },
): Promise<SsoSession> {
  const { services } = exchange;
  const settings = await settingsInForce(services);
  const visitor = open(services, 'visitor', settings.revision, ticket);
  const match = await matchAccount(services.store, settings, visitor);
  const { account } = match.credentials ?? refuse(TOO_LATE);
  const hash = passwordToProve(match);
  // A ticket is never enough by itself, so one that has linked its account is of no more use.
  if (!hash && !(await hasSecondFactor(services.store, account))) refuse(TOO_LATE);
  if (hash) {
    await countGuess(exchange, account.email, async () => {
      if (!(await isPassword(hash, password))) throw new BridleError('wrong_password', 'The password is wrong.');
    });
  }
  await passSecondFactor(services, account, code);
  return admit(exchange, settings, visitor, match);
}
