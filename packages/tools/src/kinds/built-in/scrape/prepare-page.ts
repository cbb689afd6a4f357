import type { EgressReply } from '@bridle/egress';
import { type BuiltInArguments, refusal } from '@bridle/flow';
import { badReply } from '../../../failures.ts';
import { checkStatus, type replyBody } from '../../../http/reply.ts';
import { parseTarget, type Target } from '../../../http/target.ts';
import type { ToolContext } from '../../../tool-behaviour.ts';
import { excerpt } from './excerpt.ts';
import { checkSelector } from './off-thread.ts';
import { pageOf, pageRequestHeaders } from './read-page.ts';

/** How the tools that read pages differ. */
export interface PagePolicy {
  /** HTTPS alone, with no login and no redirect. */
  strict?: boolean;
  maxBytes?: number;
  /** What a failure keeps of an error page: all of it, unless set. */
  errorBody?: typeof replyBody;
}

export type PagePart = { url: string; title: string; markdown: string; nextOffset: number | null };

function checkStrictTarget({ url, headers }: Target): void {
  if (url.protocol !== 'https:') throw refusal('https_required', 'Only https URLs can be read. Try it with https://.');
  if (headers.authorization)
    throw refusal('login_refused', 'The URL has a user or password. Only public pages can be read.');
}

function checkStrictReply({ status, headers, url }: EgressReply): void {
  if (status === 401 || status === 403) {
    throw badReply(
      'page_blocked',
      `${url.origin} answered ${status}: the page needs a login, or the site blocks automated readers.`,
    );
  }
  if (status < 300 || status >= 400) return;
  // Headers are read as Latin-1, but servers write UTF-8 here.
  const next = headers.location && URL.parse(Buffer.from(headers.location, 'latin1').toString(), url.href);
  const isNameable = next && /^https?:$/.test(next.protocol) && next.href.length <= 2000;
  throw badReply(
    'redirected',
    isNameable
      ? `Redirects are not followed. Ask for the address that this one leads to, if you want it: ${next.origin}${next.pathname}${next.search}`
      : `${url.origin} answered with a redirect that leads to no usable web address.`,
  );
}

/** Both halves of a tool that reads a page. */
export async function preparePage(
  values: BuiltInArguments<'web_scrape'>,
  context: ToolContext<'network'>,
  { strict, maxBytes, errorBody }: PagePolicy,
): Promise<() => Promise<PagePart>> {
  const { egress, signal, checkUrl } = context;
  const target = parseTarget(values.url);
  if (strict) checkStrictTarget(target);
  checkUrl(target.url);
  const selector = values.selector?.trim() || undefined;
  if (selector) await checkSelector(selector, context);

  return async () => {
    const headers = { ...pageRequestHeaders, ...target.headers };
    const maxRedirects = strict ? 0 : undefined;
    const reply = await egress.request({ method: 'GET', url: target.url, headers, signal, maxBytes, maxRedirects });
    if (strict) checkStrictReply(reply);
    checkStatus(reply, context.accept, errorBody);
    const { title, markdown } = await pageOf(reply, selector, context);
    const { text, nextOffset } = excerpt(context.redact(markdown), values.offset, values.maxChars);
    return { url: reply.url.href, title, markdown: text, nextOffset };
  };
}
