import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { hostname } from 'node:os';
import { BridleError } from '@bridle/flow';

/** The server's address as this caller knows it, also behind a proxy. */
function requestedOrigin({ headers }: IncomingMessage): string {
  const scheme = String(headers['x-forwarded-proto']).startsWith('https') ? 'https' : 'http';
  return `${scheme}://${String(headers['x-forwarded-host'] ?? headers.host).split(',')[0]}`;
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new BridleError('invalid_setting', 'BRIDLE_URL is a scheme and a host, such as https://bridle.example.com.');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}

function parseProxies(entries: string[]): BlockList {
  const proxies = new BlockList();
  for (const entry of entries) {
    const [address = '', bits] = entry.split('/');
    try {
      if (bits === undefined) proxies.addAddress(address, familyOf(address));
      else proxies.addSubnet(address, Number.parseInt(bits, 10), familyOf(address));
    } catch {
      throw new BridleError(
        'invalid_setting',
        `BRIDLE_TRUSTED_PROXIES: "${entry}" is not an IP address or a CIDR range.`,
      );
    }
  }
  return proxies;
}

/** Where the app is, and what a request's headers may be believed about where it came from. */
export class Site {
  /** The address that people reach it at, if that was set. */
  readonly publicOrigin: string | undefined;
  /** Where the app is, for links that answer no request. A worker knows it only if it was set. */
  appUrl: string;
  readonly #names = new Set(['localhost', hostname().toLowerCase()]);
  readonly #proxies: BlockList;

  constructor(publicUrl: string | undefined, trustedProxies: string[]) {
    const url = publicUrl ? parsePublicUrl(publicUrl) : undefined;
    this.publicOrigin = url?.origin;
    this.appUrl = url?.origin ?? '';
    if (url) this.answerTo(url.hostname);
    this.#proxies = parseProxies(trustedProxies);
  }

  answerTo(name: string): void {
    this.#names.add(name.toLowerCase());
  }

  /** The server's address, for links. */
  originOf(incoming: IncomingMessage): string {
    return this.publicOrigin ?? requestedOrigin(incoming);
  }

  /** Whether the browser speaks HTTPS, to a proxy. */
  isSecure(incoming: IncomingMessage): boolean {
    const { origin } = incoming.headers;
    const known = origin ? [origin] : [requestedOrigin(incoming), this.publicOrigin];
    return known.some((address) => address?.startsWith('https:'));
  }

  /**
   * A stranger can point a name of theirs at this server, and their page is then of the same origin as the app. An IP
   * address cannot be pointed elsewhere. Only `Host` counts, because that page can send any `X-Forwarded-Host`.
   */
  knowsHost({ headers }: IncomingMessage): boolean {
    const name = URL.parse(`http://${headers.host}`)?.hostname.replace(/\.$/, '') ?? '';
    return this.#names.has(name) || name.endsWith('.localhost') || name.startsWith('[') || isIP(name) !== 0;
  }

  assertHost(incoming: IncomingMessage): void {
    if (this.knowsHost(incoming)) return;
    const remedy = 'Start it with BRIDLE_URL set to the address that people open, and have any proxy pass on Host.';
    throw new BridleError(
      'unknown_host',
      `Without an API key, Bridle does not answer as ${incoming.headers.host}. ${remedy}`,
    );
  }

  /** Whether the request's `Origin` is the app's. */
  isOwnOrigin(incoming: IncomingMessage): boolean {
    return [this.publicOrigin, requestedOrigin(incoming)].includes(String(incoming.headers.origin));
  }

  /** A cookie goes with any page's request, also that of another port on this host, so a change must come from ours. */
  assertSameOrigin(incoming: IncomingMessage): void {
    const { 'sec-fetch-site': site, origin } = incoming.headers;
    if (incoming.method === 'GET' || incoming.method === 'HEAD') return;
    if (site ? site === 'same-origin' : origin === undefined || this.isOwnOrigin(incoming)) return;
    const remedy = 'Use an API key instead of a session or, if that site is this app behind a proxy, set BRIDLE_URL.';
    throw new BridleError('forbidden', `This request came from another site. ${remedy}`);
  }

  /** The caller's IP address. Each proxy adds the one that it saw, so the list is true only as far back as ours go. */
  addressOf({ socket, headers }: IncomingMessage): string {
    const forwarded = String(headers['x-forwarded-for'] ?? '').split(',');
    let address = socket.remoteAddress ?? '';
    while (isIP(address) && this.#proxies.check(address, familyOf(address))) {
      const earlier = forwarded.pop()?.trim() ?? '';
      if (!isIP(earlier)) break;
      address = earlier;
    }
    return address;
  }
}
