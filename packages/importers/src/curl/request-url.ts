import { unescape as unescaped } from 'node:querystring';
import type { PastedRequest } from './pasted-request.ts';
import type { Options } from './read-options.ts';
import { refuse } from './refusal.ts';
import { withoutInvisible } from './shell/invisible.ts';

const placeholders =
  /\$?\{\{[^{}]*\}\}|\$?\{[^{}]*\}|<[^<>]*>|\$\(?\$?(?:env:)?\w+\)?|%[A-Za-z_]\w+%|\[[A-Z][\w -]*\]/gi;
const leadingPlaceholder = new RegExp(`^(?:${placeholders.source})(?![\\w.@-])`, 'i');

function onlyUrl(options: Options): string {
  const [given = '', ...more] = options.all('url').map(({ value }) => value.trim());
  const visible = withoutInvisible(given).trim();
  if (visible !== given) options.notes.add('The invisible characters in the URL are left out.');
  const url = visible.replace(/&amp;(?=[^&=]+=)/g, '&');
  if (url !== visible) options.notes.add('A web page’s &amp; in the URL is read as &.');
  if (more.length > 0) {
    refuse('The command has several URLs, or a value with spaces outside quotes. Keep one URL, and quote each value.');
  }
  if (!url) refuse('The command has no URL. Add it, or copy the whole command.');
  // Chats put links in angle brackets or in Markdown.
  return (
    /^<(https?:\/\/[^<>|]+)(?:\|[^<>]*)?>$/.exec(url)?.[1] ?? /^\[(https?:\/\/[^\]]+)\]\(\1\)$/.exec(url)?.[1] ?? url
  );
}

/** Brackets that make no set or range are a placeholder or a query's own, and stay. */
function withoutGlobs(url: string): string {
  if (/\{[^{},]*,[^{}]*\}|\[(?:\d+-\d+|[a-z]-[a-z])(?::\d+)?\]/i.test(url.replace(/\\[[\]{}]/g, '_'))) {
    refuse(
      'The URL has a glob, {a,b} or [1-9], which makes several requests. Keep one, or add -g to send it as it is.',
    );
  }
  return url.replace(/\\([[\]{}])/g, '$1');
}

function withoutDotSegments(path: string, asIs: boolean): string {
  const segments = path.split('/').slice(1);
  const dots = segments.filter((segment) => /^(?:\.|%2e){1,2}$/i.test(segment));
  if (dots.length === 0) return path;
  if (asIs) refuse('--path-as-is keeps . and .. in the path, which Bridle does not send. Write the path without them.');
  if (dots.some((segment) => segment.includes('%'))) {
    refuse('The path has an encoded . or .. segment, which Bridle does not send. Write the path without it.');
  }
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  if (/\/\.\.?$/.test(path)) kept.push('');
  return `/${kept.join('/')}`;
}

function credentials(userInfo: string): PastedRequest['basic'] {
  const [user = '', ...password] = userInfo.split(':');
  return { user: unescaped(user), password: unescaped(password.join(':')) };
}

function checkHost(host: string): void {
  const known = host.replace(placeholders, '1');
  const valid = known === host ? URL.canParse(`http://${host}`) && !/[\\'"`,]/.test(host) : !/[\s\\'"]/.test(known);
  if (!valid) refuse("The URL's host or port is not valid. Check it, and the quotes around the URL.");
}

/** The URL that curl asks for, with `query` added, and the credentials that it held. */
export function requestUrl(options: Options, query: string): Pick<PastedRequest, 'url' | 'basic'> & { host: string } {
  const written = options.isOn('globoff') ? onlyUrl(options) : withoutGlobs(onlyUrl(options));
  if (/[\s\p{Cc}]/u.test(written.replace(/<[\w -]+>|\{\{[\w .-]+\}\}/g, ''))) {
    refuse('The URL has a space or a line break, which curl rejects. Write a space as %20.');
  }
  const prefix = /^(?:[a-z][a-z\d+.-]*:\/{1,3}|[$%{<][^/]*:\/\/)/i.exec(written)?.[0] ?? '';
  const [, authority = '', path = '', search = ''] =
    /^([^/?#]*)([^?#]*)([^#]*)/.exec(written.slice(prefix.length)) ?? [];
  if (/#./.test(written))
    options.notes.add("The URL's fragment, from # on, is left out, as curl does. To send a #, write %23.");
  const at = authority.lastIndexOf('@');
  const host = authority.slice(at + 1);
  const guessed = options.last('proto-default') ?? /^(ftp|dict|ldap|imap|smtp|pop3)\./i.exec(host)?.[1] ?? 'http';
  const scheme = prefix ? prefix.slice(0, prefix.lastIndexOf(':')) : guessed;
  const open = prefix !== '' && !/^[a-z]/i.test(scheme);
  if (!open && !/^https?$/i.test(scheme)) refuse("The URL's protocol is not HTTP. Use an http:// or https:// URL.");
  checkHost(host);
  const hasOwnScheme = !prefix && leadingPlaceholder.test(host);
  if (!prefix && !hasOwnScheme) options.notes.add(`The URL has no scheme, so it uses ${scheme}://, as curl does.`);
  const origin = hasOwnScheme ? host : `${open ? scheme : scheme.toLowerCase()}://${host}`;
  const joint = search === '' ? '?' : /^\?$|&$/.test(search) ? '' : '&';
  const target = withoutDotSegments(path, options.isOn('path-as-is')) || (hasOwnScheme ? '' : '/');
  // Here curl adds the file's name, which is another with each call.
  const isToFolder = target.endsWith('/') && options.all('upload-file').some(({ value }) => !/^[-.]$/.test(value));
  const url = `${origin}${target}${isToFolder ? '{file_name}' : ''}${search}${query && joint}${query}`;
  return { url, host, basic: at < 0 ? undefined : credentials(authority.slice(0, at)) };
}
