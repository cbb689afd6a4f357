import {
  formatOf,
  isFromBrowser,
  transportHeaders,
  withoutAnalyticsCookies,
  withoutBrowserHeaders,
} from '@bridle/tools/http';
import type { PastedRequest } from './pasted-request.ts';
import type { Given, Options } from './read-options.ts';
import { refuse, refuseFile } from './refusal.ts';
import { withoutInvisible } from './shell/invisible.ts';

type Header = PastedRequest['headers'][number];

/** A header of `-H`. `Name:` has no value and only removes curl's own; `Name;` is sent empty. */
function writtenHeader(
  { spelled, value: written }: Given,
  notes: Set<string>,
): { name: string; value: string | undefined } {
  const line = withoutInvisible(written)
    .replace(/\p{Zs}/gu, ' ')
    .trim();
  if (line.startsWith('@')) refuseFile(`${spelled} with @file`, 'Give each header with its own -H.');
  const [start, name] = /^([\w!#$%&'*+.^`|~-]+) *(?::|;$)/.exec(line) ?? [];
  if (!start || !name)
    refuse(`${spelled} is given something that is not a header. Write it as 'Name: value', in quotes.`);
  if (line !== written.trim())
    notes.add(`${name} had odd spaces or invisible characters. It is sent with plain spaces only.`);
  const value = start.endsWith(';') ? '' : line.slice(start.length).trim() || undefined;
  const hasOwn = /^(?:accept|user-agent)$/i.test(name);
  if (value === undefined)
    notes.add(`${name} has no value, so ${hasOwn ? 'Bridle sends its own' : 'it is left out, as curl does'}.`);
  return { name, value };
}

function cookies(options: Options, variables: ReadonlySet<string>): string {
  const given = options.all('cookie').filter(({ value }) => value !== '');
  const file = given.find(({ value }) => !value.includes('=') && !variables.has(value));
  if (file) refuseFile(`${file.spelled} without name=value`, "Give the cookies as -b 'name=value'.");
  return given.map(({ value }) => value).join(';');
}

function range(options: Options, hasBody: boolean): string | undefined {
  const bytes = options.last('range');
  if (bytes && hasBody) refuse('-r (--range) with a body makes a Content-Range. Write that header with -H.');
  return bytes && `bytes=${bytes}${/^\d+$/.test(bytes) ? '-' : ''}`;
}

function impliedHeaders(
  options: Options,
  hasBody: boolean,
  format: string | undefined,
  variables: ReadonlySet<string>,
): Header[] {
  const json = options.all('json').length > 0 ? 'application/json' : undefined;
  const bearer = options.last('oauth2-bearer');
  const implied = {
    Authorization: bearer && `Bearer ${bearer}`,
    'User-Agent': options.last('user-agent'),
    Referer: options.last('referer')?.replace(/;auto$/, ''),
    Range: range(options, hasBody),
    Cookie: cookies(options, variables),
    'Content-Type': json ?? format ?? (hasBody ? 'application/x-www-form-urlencoded' : undefined),
    Accept: json,
  };
  return Object.entries(implied).flatMap(([name, value]) => (value ? [{ name, value }] : []));
}

function isSent({ name, value }: Header, url: string, host: string): boolean {
  const lower = name.toLowerCase();
  if (/[^\t\P{Cc}]/u.test(value)) refuse('A header has a line break or a control character. Write it on one line.');
  if (lower === 'upgrade')
    refuse('The Upgrade header asks for another protocol, such as WebSocket. Import an HTTP request.');
  const bare = (text: string): string => text.toLowerCase().replace(url.startsWith('https:') ? /:443$/ : /:80$/, '');
  if (lower === 'host' && bare(value) !== bare(host)) {
    refuse(
      "The Host header differs from the URL's host, which a tool cannot do. Remove it, and put that host in the URL.",
    );
  }
  // Firefox sends TE, and it reaches the server as it is.
  return lower === 'te' || !transportHeaders.has(lower);
}

/** Repeats are sent as one list, which a header that takes one value cannot be. */
function withoutRepeats(headers: Header[], notes: Set<string>): Header[] {
  const first = new Map<string, Header>();
  return headers.filter((header) => {
    const { name, value } = header;
    const earlier = first.getOrInsert(name.toLowerCase(), header);
    if (earlier === header) return true;
    const isList = !/^(?:authorization|content-type|user-agent|referer|origin)$/i.test(name);
    if (!isList && earlier.value !== value)
      refuse(`The ${name} header is given twice, with different values. Keep one.`);
    notes.add(`${name} is given more than once, and is sent ${isList ? 'as one header with all the values' : 'once'}.`);
    return isList;
  });
}

/** The headers that are sent, and the lower-case names that `-H` took over from curl. */
export function requestHeaders(
  options: Options,
  request: { method: string; url: string; host: string; body: string | undefined; variables: ReadonlySet<string> },
): { headers: Header[]; overridden: Set<string> } {
  const { notes } = options;
  const written = options
    .all('header')
    .filter(({ value }) => value !== '')
    .map((given) => writtenHeader(given, notes));
  const given = written.flatMap(({ name, value }) => (value === undefined ? [] : [{ name, value }]));
  // A browser writes its headers with -H, so what -e or -r gives was typed by a person.
  const isBrowser = isFromBrowser(given);
  const headers = isBrowser ? withoutBrowserHeaders(given, request.method, notes) : given;
  const removed = written.filter(({ value }) => value === undefined);
  const overridden = new Set([...headers, ...removed].map(({ name }) => name.toLowerCase()));
  // curl calls every body a form unless it is told otherwise.
  const isTold = overridden.has('content-type') || options.all('json').length > 0;
  const format = isTold ? undefined : formatOf(request.body ?? '');
  if (format) notes.add(`The body is not a form, so it is sent as ${format}. To change that, give a Content-Type.`);
  for (const header of impliedHeaders(options, request.body !== undefined, format, request.variables)) {
    if (!overridden.has(header.name.toLowerCase())) headers.push(header);
    else if (header.name === 'Cookie') notes.add('-b is left out: curl sends only the Cookie header.');
    else if (!/^(?:Content-Type|Accept)$/.test(header.name))
      notes.add(`The ${header.name} that an option gives is left out: the one of -H replaces it.`);
  }
  const { sent = [], own } = Object.groupBy(headers, (header) =>
    isSent(header, request.url, request.host) ? 'sent' : 'own',
  );
  if (own)
    notes.add(`These headers are left out, as the connection sets its own: ${own.map(({ name }) => name).join(', ')}.`);
  return { headers: withoutRepeats(isBrowser ? withoutAnalyticsCookies(sent, notes) : sent, notes), overridden };
}
