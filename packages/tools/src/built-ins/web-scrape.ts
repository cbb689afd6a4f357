import type { BuiltIn } from './built-in.ts';
import { checkStatus } from './http/reply.ts';
import { parseTarget } from './http/target.ts';
import { excerpt } from './scrape/excerpt.ts';
import { checkSelector } from './scrape/extractor-pool.ts';
import { pageRequestHeaders, readPage } from './scrape/read-page.ts';

export const webScrape: BuiltIn<'web_scrape'> = async (values, context) => {
  const { signal } = context;
  const checkUrl = (url: URL): void => context.checkUrl(url);
  const target = parseTarget(values.url);
  checkUrl(target.url);
  const selector = values.selector?.trim() || undefined;
  if (selector) await checkSelector(selector, signal);

  return async () => {
    const headers = { ...pageRequestHeaders, ...target.headers };
    const reply = await context.egress.request({
      method: 'GET',
      url: target.url,
      headers,
      signal,
      checkRedirect: checkUrl,
    });
    checkStatus(reply, context.accept);
    const { title, markdown } = await readPage(reply, selector, signal);
    const { text, nextOffset } = excerpt(context.redact(markdown), values.offset, values.maxChars);
    return { url: reply.url.href, title, markdown: text, nextOffset };
  };
};
