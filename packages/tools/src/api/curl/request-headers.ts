import { transportHeaders } from '../../http/request-headers.ts';
import type { PastedRequest } from './pasted-request.ts';
import type { Given, Options } from './read-options.ts';
import { refuse, refuseFile } from './refusal.ts';
import { invisible } from './shell/dialect.ts';

type Header = PastedRequest['headers'][number];

/** A header of `-H`. `Name:` has no value and only removes curl's own; `Name;` is sent empty. */
function writtenHeader({ spelled, value: written }: Given): { name: string; value: string | undefined } {
  const line = written
    .replace(invisible, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim();
  if (line.startsWith('@')) refuseFile(`${spelled} with @file`, 'Give each header with its own -H.');
  const [start, name] = /^([\w!#$%&'*+.^`|~-]+) *(?::|;$)/.exec(line) ?? [];
  if (!start || !name)
    refuse(`${spelled} is given something that is not a header. Write it as 'Name: value', in quotes.`);
  return { name, value: start.endsWith(';') ? '' : line.slice(start.length).trim() || undefined };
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

function impliedHeaders(options: Options, hasBody: boolean, variables: ReadonlySet<string>): Header[] {
  const json = options.all('json').length > 0 ? 'application/json' : undefined;
  const bearer = options.last('oauth2-bearer');
  const implied = {
    Authorization: bearer && `Bearer ${bearer}`,
    'User-Agent': options.last('user-agent'),
    Referer: options.last('referer')?.replace(/;auto$/, ''),
    Range: range(options, hasBody),
    Cookie: cookies(options, variables),
    'Content-Type': json ?? (hasBody ? 'application/x-www-form-urlencoded' : undefined),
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

/** The headers that are sent, and the lower-case names that `-H` took over from curl. */
export function requestHeaders(
  options: Options,
  request: { url: string; host: string; hasBody: boolean; variables: ReadonlySet<string> },
): { headers: Header[]; overridden: Set<string> } {
  const written = options
    .all('header')
    .filter(({ value }) => value !== '')
    .map(writtenHeader);
  const overridden = new Set(written.map(({ name }) => name.toLowerCase()));
  const headers = written.flatMap(({ name, value }) => (value === undefined ? [] : [{ name, value }]));
  for (const header of impliedHeaders(options, request.hasBody, request.variables)) {
    if (!overridden.has(header.name.toLowerCase())) headers.push(header);
    else if (header.name === 'Cookie') options.notes.add('-b is left out: curl sends only the Cookie header.');
  }
  return { headers: headers.filter((header) => isSent(header, request.url, request.host)), overridden };
}
