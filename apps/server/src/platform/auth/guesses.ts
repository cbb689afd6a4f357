import { createHmac, hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { limits } from '@bridle/flow';
import { deriveKey } from '@bridle/store';
import { parse, serialize } from 'hono/utils/cookie';
import type { Site } from '../http/site.ts';
import { AttemptCounter } from './attempt-counter.ts';

const COUNTS = 50_000;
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

/** Limits the guessing of passwords and links, so that a stranger's guesses keep out as few others as they can. */
export class Guesses {
  readonly #passwords = new AttemptCounter(COUNTS);
  // Apart, because wrong links are cheap enough to crowd other counts out.
  readonly #links = new AttemptCounter(COUNTS);
  readonly #key: Buffer;
  readonly #site: Site;

  constructor(masterKey: string, site: Site) {
    this.#key = deriveKey(masterKey, 'browsers');
    this.#site = site;
  }

  /** Counts first, so that guesses sent together count too. A right password is taken back, and marks its browser. */
  async password<Result>(
    { incoming, outgoing }: { incoming: IncomingMessage; outgoing: ServerResponse },
    email: string,
    check: () => Promise<Result>,
  ): Promise<Result> {
    const network = networkOf(this.#site.addressOf(incoming));
    const mark = parse(incoming.headers.cookie ?? '', BROWSER_COOKIE)[BROWSER_COOKIE] ?? '';
    const takeBack = this.#passwords.count(
      'wrong passwords',
      hash('sha256', mark) === hash('sha256', this.#markFor(email))
        ? [[`browser ${email}`, limits.guessesPerMinute]]
        : [
            [`pair ${email} ${network}`, limits.guessesPerMinute],
            [`account ${email}`, limits.guessesPerAccountMinute],
            [`network ${network}`, limits.guessesPerAddressMinute],
          ],
    );
    const result = await check();
    takeBack();
    this.markBrowser(incoming, outgoing, email);
    return result;
  }

  /** Gives this browser an allowance of its own for the account. */
  markBrowser(incoming: IncomingMessage, outgoing: ServerResponse, email: string): void {
    const scope = { path: '/api/auth', httpOnly: true, sameSite: 'Strict', maxAge: BROWSER_SECONDS } as const;
    const secure = this.#site.isSecure(incoming);
    outgoing.appendHeader('set-cookie', serialize(BROWSER_COOKIE, this.#markFor(email), { ...scope, secure }));
  }

  /** A right link is never refused: its token is too long to guess, and a stranger must not keep its holder out. */
  wrongLink(incoming: IncomingMessage): void {
    this.#links.count('wrong links', [[networkOf(this.#site.addressOf(incoming)), limits.guessesPerMinute]]);
  }

  #markFor(email: string): string {
    return createHmac('sha256', this.#key).update(email).digest('base64url');
  }
}
