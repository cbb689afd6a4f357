import { Cookie, CookieJar } from 'tough-cookie';
import type { EgressRequest } from './egress.ts';

/** The cookies that one request's redirects set. They are forgotten with the request. */
export class RedirectCookies {
  readonly #jar = new CookieJar(undefined, { looseMode: true });

  /** Keeps those of a reply's cookies that its URL may set. */
  store(setCookie: string, from: URL): void {
    for (const line of setCookie.split('\n')) this.#jar.setCookieSync(line, from.href, { ignoreError: true });
  }

  /** The request with the cookies for its URL. One that a redirect set, or expired, replaces the caller's of that name. */
  addTo(request: EgressRequest): EgressRequest {
    const set = this.#jar.getCookiesSync(request.url.href, { expire: false, sort: true });
    if (set.length === 0) return request;
    const { cookie: own = '', ...headers } = request.headers ?? {};
    const names = new Set(set.map(({ key }) => key));
    const kept = own
      .split(';')
      .filter((pair) => pair.trim() && !names.has(Cookie.parse(pair, { loose: true })?.key ?? ''));
    const live = set.filter((cookie) => (cookie.expiryTime() ?? Infinity) > Date.now());
    const cookie = [...kept.map((pair) => pair.trim()), ...live.map((one) => one.cookieString())].join('; ');
    return { ...request, headers: cookie ? { ...headers, cookie } : headers };
  }
}
