import { asText, type Json } from '@bridle/flow';
import { invalidArguments, quoted } from '../failures.ts';

/** The headers that the connection sets itself. */
export const transportHeaders = new Set([
  'host',
  'content-length',
  'transfer-encoding',
  'connection',
  'proxy-connection',
  'keep-alive',
  'upgrade',
  'expect',
  'trailer',
]);

function headerFault(name: string, value: string): string | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return 'is not a valid header name';
  if (transportHeaders.has(name)) return 'is a header that the connection sets itself. Leave it out';
  if (/[\r\n]/.test(value)) return 'has a line break in its value';
  if (/[^\t\x20-\x7e\x80-\xff]/.test(value)) return 'has a character that a header cannot carry. Encode its value';
  return undefined;
}

/** People store a token as they copied it, scheme and all, for a header that has the scheme already. */
function withOneScheme(name: string, value: string): string {
  const twice = name.endsWith('authorization') ? /^([a-z-]+) +\1 +/i : /^(Bearer|Basic) +\1 +/i;
  return value.replace(twice, '$1 ');
}

/** The headers of a call, with names in lower case. */
export function requestHeaders(given: Record<string, Json> = {}): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [spelled, value] of Object.entries(given)) {
    if (value === null) continue;
    const name = spelled.toLowerCase();
    const text = asText(value).replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, '');
    // Otherwise a model's "authorization" could replace its author's "Authorization".
    const fault = headers.has(name) ? 'is given twice' : headerFault(name, text);
    if (fault) throw invalidArguments(`${quoted(spelled)} in headers ${fault}.`);
    headers.set(name, withOneScheme(name, text));
  }
  return Object.fromEntries(headers);
}
