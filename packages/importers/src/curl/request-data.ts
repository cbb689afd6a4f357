import mime from 'mime';
import { isBinaryType } from '../binary-types.ts';
import type { Given, Options } from './read-options.ts';
import { refuse, refuseFile } from './refusal.ts';
import type { CurlCommand } from './shell/curl-command.ts';

/** Reads what an option names after `@`. Only standard input can be known, and it can be read once. */
export interface ReadSource {
  (option: string, source: string): string;
  /** Whether its content is not in the command. */
  isFile(source: string): boolean;
}

const unreadNote = 'The text on standard input is left out: no option reads it with @-.';

/** The reader for one command. Until its input is read, a note says that it is left out. */
export function sourceReader({ input }: CurlCommand, notes: Set<string>): ReadSource {
  let unread = input;
  if (input !== undefined) notes.add(unreadNote);
  const isFile = (source: string): boolean => source !== '-' || unread === undefined;
  function read(option: string, source: string): string {
    if (source !== '-' || unread === undefined) {
      refuseFile(
        `${option} with @file or <file`,
        "Put the text in the command, with --data-raw '…' or --form-string. To upload a file with each call, use --data-binary @file alone, or -F name=@file.",
      );
    }
    const text = unread;
    unread = '';
    notes.delete(unreadNote);
    return text;
  }
  return Object.assign(read, { isFile });
}

const variableOrSign = /\$\{\{[\w .-]+\}\}|\$\{[\w:.-]+\}|\$\(\$[\w:]+\)|\$(?:env:)?\w+|%\w+%|[^\w.~$%-]+|[$%]/gi;

function urlEncoded(text: string, variables: ReadonlySet<string>): string {
  return text.replace(variableOrSign, (found) => {
    if (variables.has(found)) return found;
    return new URLSearchParams([['', found]]).toString().slice(1).replaceAll('*', '%2A');
  });
}

function encodedField({ spelled, value }: Given, read: ReadSource, variables: ReadonlySet<string>): string {
  const at = value.includes('=') ? value.indexOf('=') : value.indexOf('@');
  const content = value[at] === '@' ? read(spelled, value.slice(at + 1)) : value.slice(at + 1);
  return `${at > 0 ? `${value.slice(0, at)}=` : ''}${urlEncoded(content, variables)}`;
}

/** The file that a data option sends as it is. Postman writes `--data` for a picture too, which curl would damage. */
function wholeSource({ name, value }: Given): string | undefined {
  const isWhole = name === 'data-binary' || (name === 'data' && isBinaryType(mime.getType(value) ?? ''));
  return isWhole && value.startsWith('@') ? value.slice(1) : undefined;
}

/** The file that `-T` names. */
function putSource(options: Options): string | undefined {
  const [first, second] = options.all('upload-file');
  if (!first) return undefined;
  if (second || (!options.isOn('globoff') && /\{[^{},]*,[^{}]*\}|\[\w+-\w+\]/.test(first.value)))
    refuse('-T (--upload-file) is given several files, which makes several requests. Keep one.');
  if (options.all('data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json', 'form', 'form-string')[0])
    refuse('-T (--upload-file) cannot be used with -d, --json or -F. Keep one kind.');
  return first.value;
}

/** What the data options and `-T` make: a body, the `upload` of a file or, with `-G`, part of the query. */
export function requestData(
  options: Options,
  read: ReadSource,
  variables: ReadonlySet<string>,
): { body: string | undefined; upload: boolean; query: string } {
  const all = options.all('data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json');
  const put = putSource(options);
  const source = put ?? (all.length === 1 && !options.isOn('get') ? wholeSource(all[0] as Given) : undefined);
  const upload = source !== undefined && read.isFile(source);
  let data = put === undefined || upload ? undefined : read('-T', put);
  for (const given of upload ? [] : all) {
    const { name, spelled, value } = given;
    let piece = value;
    if (name === 'data-urlencode') piece = encodedField(given, read, variables);
    else if (name !== 'data-raw' && value.startsWith('@')) {
      piece = read(spelled, value.slice(1));
      if (name === 'data' || name === 'data-ascii') piece = piece.replace(/[\r\n]/g, '');
    }
    data = data === undefined ? piece : `${data}${name === 'json' ? '' : '&'}${piece}`;
  }
  const added = options
    .all('url-query')
    .map((given) => (given.value.startsWith('+') ? given.value.slice(1) : encodedField(given, read, variables)));
  const inQuery = options.isOn('get') && data !== undefined && put === undefined;
  if (inQuery && added.length > 0) refuse('curl drops --url-query when -G has data. Use only one of the two.');
  const query = inQuery ? (data ?? '') : added.join('&');
  if (/[\s#]/.test(query.replace(/<[\w -]+>/g, ''))) {
    refuse('-G or --url-query puts a space or a # into the URL. Use --data-urlencode for that value.');
  }
  return { body: inQuery ? undefined : data, upload, query };
}
