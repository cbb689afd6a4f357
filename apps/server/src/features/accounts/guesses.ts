import { createHmac, hash } from 'node:crypto';
import { limits } from '@bridle/flow';
import { deriveKey } from '@bridle/store';
import { parse, serialize } from 'hono/utils/cookie';
import type { Exchange } from '../../platform/http/handler.ts';
import { attemptRate } from '../../platform/rates.ts';
import type { Services } from '../../platform/services.ts';

const wrongPasswords = attemptRate('wrong passwords');
const wrongLinks = attemptRate('wrong links');
const failedSignIns = attemptRate('failed sign-ins');
const resetRequests = attemptRate('requests for a new password');
const BROWSER_COOKIE = 'bridle_browser';
const BROWSER_SECONDS = 365 * 24 * 3600;

/** One subscriber has a whole IPv6 /64. */
function networkOf(address: string): string {
  if (!address.includes(':') || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(':');
}

function markFor({ installationKeys }: Services, email: string): string {
  return createHmac('sha256', deriveKey(installationKeys.masterKey, 'browsers')).update(email).digest('base64url');
}

/**
 * Limits the guessing of a password, so that a stranger's guesses keep out as few others as they can. It counts first,
 * so that guesses sent together count too. A right password is taken back.
 */
export async function countGuess<Result>(
  caller: Exchange,
  email: string,
  check: () => Promise<Result>,
): Promise<Result> {
  const { services, incoming } = caller;
  const network = networkOf(services.site.addressOf(incoming));
  const mark = parse(incoming.headers.cookie ?? '', BROWSER_COOKIE)[BROWSER_COOKIE] ?? '';
  const takeBack = await services.rates.count(
    wrongPasswords,
    hash('sha256', mark) === hash('sha256', markFor(services, email))
      ? [[`browser ${email}`, limits.guessesPerMinute]]
      : [
          [`pair ${email} ${network}`, limits.guessesPerMinute],
          [`account ${email}`, limits.guessesPerAccountMinute],
          [`network ${network}`, limits.guessesPerAddressMinute],
        ],
  );
  const result = await check();
  await takeBack();
  return result;
}

/** Gives this browser an allowance of its own for the account. */
export function markBrowser({ services, incoming, outgoing }: Exchange, email: string): void {
  const scope = { path: '/api/auth', httpOnly: true, sameSite: 'Strict', maxAge: BROWSER_SECONDS } as const;
  const secure = services.site.isSecure(incoming);
  outgoing.appendHeader('set-cookie', serialize(BROWSER_COOKIE, markFor(services, email), { ...scope, secure }));
}

/** A right link is never refused: its token is too long to guess, and a stranger must not keep its holder out. */
export async function countWrongLink({ services: { rates, site }, incoming }: Exchange): Promise<void> {
  await rates.count(wrongLinks, [[networkOf(site.addressOf(incoming)), limits.guessesPerMinute]]);
}

/** Limits the requests that a stranger can have sent to the identity provider. */
export async function countFailedSignIn<Result>(
  { services: { rates, site }, incoming }: Exchange,
  attempt: () => Promise<Result>,
): Promise<Result> {
  const network = networkOf(site.addressOf(incoming));
  const takeBack = await rates.count(failedSignIns, [[network, limits.guessesPerAddressMinute]]);
  const result = await attempt();
  await takeBack();
  return result;
}

export async function countResetRequest({ services: { rates, site }, incoming }: Exchange): Promise<void> {
  await rates.count(resetRequests, [[networkOf(site.addressOf(incoming)), limits.guessesPerMinute]]);
}
