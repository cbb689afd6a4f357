import { Readable } from 'node:stream';
import { type BridleError, limits, refusal, toBridleError } from '@bridle/flow';
import type { Dispatcher } from 'undici';
import type { RedirectCookies } from './cookies.ts';
import type { EgressRequest } from './egress.ts';
import { Exchange, type RawReply, type ShouldStream } from './exchange.ts';
import { badReply } from './failures.ts';

const redirectStatuses = new Set([301, 302, 303, 307, 308]);

/** A credential may go by any name, so only headers known to hold none follow a redirect to another origin. */
const harmlessHeader =
  /^(accept(-\w+)?|content-(type|encoding|language)|user-agent|range|cache-control|idempotency-key)$/;

/** Refuses a URL that is not http or https. */
export function checkScheme({ protocol }: URL): void {
  if (protocol === 'http:' || protocol === 'https:') return;
  throw refusal('invalid_url', `Only http and https URLs can be requested, not "${protocol}".`);
}

/** The request that a redirect asks for, by the rules of `fetch`. */
function redirected(request: EgressRequest, { status, headers: { location = '' } }: RawReply): EgressRequest {
  // Headers are read as Latin-1, but servers write UTF-8 here.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = URL.parse(escaped, request.url.href);
  if (!url) throw refusal('invalid_url', 'Its Location is not a URL.');
  url.username = '';
  url.password = '';
  checkScheme(url);
  request.checkRedirect?.(url);

  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const isKept = (name: string): boolean =>
    !(becomesGet && name.startsWith('content-')) && (url.origin === request.url.origin || harmlessHeader.test(name));
  const headers = Object.fromEntries(Object.entries(request.headers ?? {}).filter(([name]) => isKept(name)));
  return { ...request, url, headers, ...(becomesGet && { method: 'GET', body: undefined }) };
}

/** The first request was answered, whatever became of the next. A write is in doubt if the last reply is lost. */
function afterRedirect(error: BridleError, from: URL, { method }: EgressRequest): BridleError {
  if (error.delivery === undefined && method !== 'GET' && method !== 'HEAD') return error;
  return error.with({ delivery: 'answered' }, `${from.origin} answered with a redirect. ${error.message}`);
}

/** Sends a request and those that its redirects ask for, and gives the last reply. */
export async function followRedirects(
  dispatcher: Dispatcher,
  first: EgressRequest,
  shouldStream: ShouldStream,
): Promise<RawReply> {
  const { maxRedirects = limits.redirects } = first;
  const isRedirect: ShouldStream = (status, headers) =>
    maxRedirects > 0 && redirectStatuses.has(status) && headers.location !== undefined;
  // A redirect's body is not waited for.
  const handsOver: ShouldStream = (status, headers) => isRedirect(status, headers) || shouldStream(status, headers);

  checkScheme(first.url);
  let request = first;
  let cookies: RedirectCookies | undefined;
  let reply = await new Exchange(request, handsOver).send(dispatcher);
  for (let followed = 0; isRedirect(reply.status, reply.headers); followed++) {
    if (reply.body instanceof Readable) reply.body.destroy();
    if (followed === maxRedirects) {
      throw badReply(
        'too_many_redirects',
        `${first.url.origin} redirected more than the limit of ${maxRedirects} times.`,
      );
    }
    try {
      const setCookie = reply.headers['set-cookie'];
      if (setCookie !== undefined) {
        cookies ??= new (await import('./cookies.ts')).RedirectCookies();
        cookies.store(setCookie, reply.url);
      }
      request = redirected(request, reply);
      reply = await new Exchange(cookies?.addTo(request) ?? request, handsOver).send(dispatcher);
    } catch (error) {
      throw afterRedirect(toBridleError(error), reply.url, first);
    }
  }
  return reply;
}
