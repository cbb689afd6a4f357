import { checkScheme } from '@bridle/egress';
import { asText, type Json, percentDecode, percentEncode, refusal } from '@bridle/flow';
import { invalidArguments, quoted } from '../failures.ts';

/** Where a request goes, and the headers that its URL implies. */
export interface Target {
  url: URL;
  headers: Record<string, string>;
}

const USER_AGENT = 'Mozilla/5.0 (compatible; Bridle)';

/** Adds to the query as text: `searchParams` would spell the URL's own query anew, and break a signed one. */
function appendParameters(url: URL, parameters: Record<string, Json>): void {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    (Array.isArray(values) ? values : [values])
      .filter((value) => value !== null)
      .map((value) => `${percentEncode(name)}=${percentEncode(asText(value))}`),
  );
  // Otherwise a model's value could stand beside its author's, and many servers take the last.
  const repeated = url.search && Object.keys(parameters).find((name) => url.searchParams.has(name));
  if (repeated) throw invalidArguments(`${quoted(repeated)} in params is in the URL already.`);
  if (pairs.length > 0) url.search = `${url.search ? `${url.search}&` : '?'}${pairs.join('&')}`;
}

/** Reads a URL argument. A user and password in it become Basic authentication. */
export function parseTarget(text: string, parameters?: Record<string, Json>): Target {
  const url = URL.parse(text.trim());
  if (!url?.host)
    throw refusal('invalid_url', 'url is not a whole http or https URL, such as https://example.com/page.');
  checkScheme(url);
  if (parameters) appendParameters(url, parameters);

  const headers: Record<string, string> = { 'user-agent': USER_AGENT };
  if (url.username || url.password) {
    headers.authorization = `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64')}`;
    url.username = '';
    url.password = '';
  }
  return { url, headers };
}
