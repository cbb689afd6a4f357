import { type EgressReply, retryAfterSeconds } from '@bridle/egress';
import {
  BridleError,
  isJsonObject,
  type Json,
  type JsonObject,
  marker,
  readPath,
  refusal,
  webLimits,
} from '@bridle/flow';
import { parseFragment } from 'parse5';
import { badReply, invalidArguments } from '../../failures.ts';
import { checkStatus, replyBody } from '../../http/reply.ts';
import { parseTarget } from '../../http/target.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import { type BuiltIn, untrusted } from './built-in.ts';
import { excerpt } from './scrape/excerpt.ts';

const TEXT_CHARACTERS = 600;

/** Brave writes entities, and marks matches with `<strong>`. Any other bracket is text, as in `Vec<T>`. */
function plainText(html: Json | undefined): string {
  if (typeof html !== 'string') return '';
  const [node] = parseFragment(html.replace(/<\/?strong>/g, '').replaceAll('<', '&lt;')).childNodes;
  return node && 'value' in node ? node.value.replace(/[\s\p{Cc}]+/gu, ' ').trim() : '';
}

/** The results of a reply. No message quotes its body, which could repeat the key. */
function hitsOf(reply: EgressReply): Json[] {
  const { status, headers } = reply;
  const body = replyBody(reply);
  if (status === 401 || status === 403 || readPath(body, ['error', 'code']) === 'SUBSCRIPTION_TOKEN_INVALID') {
    throw badReply('search_key_rejected', 'Brave Search did not accept the key. An admin must set a valid one.');
  }
  if (status === 429) {
    const detail = 'Brave Search is limiting requests: the key’s rate or quota is used up. Try again later.';
    throw new BridleError('search_throttled', detail, {
      delivery: 'answered',
      retryAfter: retryAfterSeconds(headers),
      data: { status },
    });
  }
  checkStatus(reply, [], () => null);
  // With nothing found, there is no `web` at all.
  const hits = readPath(body, ['web', 'results']) ?? [];
  if (status === 200 && isJsonObject(body) && Array.isArray(hits)) return hits;
  throw badReply('search_failed', `Brave Search answered ${status} with something other than search results.`);
}

function resultsOf(hits: Json[], key: string): JsonObject[] {
  const withoutKey = (text: string): string => text.replaceAll(key, marker('search key'));
  const textOf = (html: Json | undefined): string => excerpt(withoutKey(plainText(html)), 0, TEXT_CHARACTERS).text;
  return hits.filter(isJsonObject).flatMap(({ title, url, description }) => {
    const link = typeof url === 'string' ? URL.parse(url) : null;
    if (!link || !/^https?:$/.test(link.protocol)) return [];
    return [{ title: textOf(title), url: withoutKey(link.href), snippet: textOf(description) }];
  });
}

export const webSearch: BuiltIn<'web_search'> = withNeeds(['search', 'network'], async ({ query }, context) => {
  const words = query.match(/\S+/g) ?? [];
  if (words.length === 0) throw invalidArguments('query is blank.');
  if (words.length > webLimits.queryWords) {
    throw invalidArguments(`query has ${words.length} words, and the limit is ${webLimits.queryWords}.`);
  }
  const settings = await context.searchSettings();
  if (!settings) throw refusal('search_not_configured', 'Web search is off until an admin sets a Brave Search key.');
  const target = parseTarget(settings.url, {
    q: words.join(' '),
    count: webLimits.searchResults,
    result_filter: 'web',
    text_decorations: false,
  });
  const headers = {
    ...target.headers,
    accept: 'application/json',
    'accept-encoding': 'gzip',
    'x-subscription-token': settings.key,
  };

  return async () => {
    const { egress, signal } = context;
    const reply = await egress.request({
      method: 'GET',
      url: target.url,
      headers,
      signal,
      maxRedirects: 0,
      maxBytes: webLimits.pageBytes,
    });
    const results = resultsOf(hitsOf(reply), settings.key).slice(0, webLimits.searchResults);
    return { untrusted, results, ...(results.length === 0 && { message: 'Nothing was found. Try other words.' }) };
  };
});
