import { type FormField, formField, rawFormFields, withFileLists } from './form-fields.ts';
import type { PastedRequest } from './pasted-request.ts';
import { Options } from './read-options.ts';
import { refuse } from './refusal.ts';
import { requestData, sourceReader } from './request-data.ts';
import { requestHeaders } from './request-headers.ts';
import { requestUrl } from './request-url.ts';
import { curlCommand } from './shell/curl-command.ts';

const MOST_SECONDS = 3600;

function methodOf(options: Options, hasContent: boolean): string {
  if (options.isOn('head') && hasContent) refuse('-I (--head) cannot be used with a body. Remove one, or add -G.');
  const withContent = options.isOn('upload-file') ? 'PUT' : 'POST';
  const method = options.last('request') ?? (options.isOn('head') ? 'HEAD' : hasContent ? withContent : 'GET');
  if (!/^[A-Za-z][A-Za-z-]*$/.test(method)) refuse('-X (--request) is not given a method. Write one, such as -X POST.');
  if (/[a-z]/.test(method)) options.notes.add('The method is sent in capitals.');
  return method.toUpperCase();
}

function userOf(options: Options): PastedRequest['basic'] {
  const given = options.last('user');
  if (given === undefined) return undefined;
  const at = given.search(/(?<!\$[{(]?\$?env):/i);
  if (at < 0) refuse('-u (--user) has no password, so curl would ask for it. Write user:password, or user: for none.');
  return { user: given.slice(0, at), password: given.slice(at + 1) };
}

function timeoutOf(options: Options): number | undefined {
  const seconds = options.last('max-time') ?? '0';
  if (!/^(?:\d{1,9}(?:\.\d*)?|\.\d+)$/.test(seconds))
    refuse('-m (--max-time) is not given a number. Write the seconds.');
  if (Number(seconds) > MOST_SECONDS)
    options.notes.add(`-m (--max-time) is cut to a tool's limit of ${MOST_SECONDS} seconds.`);
  return Math.min(Number(seconds), MOST_SECONDS) || undefined;
}

function contentOf(
  body: string | undefined,
  fields: FormField[],
  headers: PastedRequest['headers'],
): Pick<PastedRequest, 'headers' | 'body' | 'multipart'> {
  const type = headers.find(({ name }) => /^content-type$/i.test(name));
  if (fields.length > 0 && body !== undefined) refuse('-F (--form) cannot be used with -d or --json. Keep one kind.');
  if (fields.length > 0 && type && !/^multipart\/form-data/i.test(type.value)) {
    refuse('-F (--form) sends multipart/form-data, but the Content-Type header says otherwise. Remove it, or use -d.');
  }
  const multipart = fields.length > 0 ? fields : body !== undefined && type && rawFormFields(body, type.value);
  if (multipart) return { headers: headers.filter((header) => header !== type), multipart: withFileLists(multipart) };
  return body === undefined ? { headers } : { headers, body };
}

function noteUpload(headers: PastedRequest['headers'], notes: Set<string>): void {
  const type = headers.find(({ name }) => /^content-type$/i.test(name))?.value;
  if (type === undefined) notes.add('The body is a file, and is sent under its own media type.');
  else if (/^multipart\/form-data\s*$/i.test(type))
    refuse('A multipart form needs a name for its file. Use -F name=@file, or another Content-Type.');
  else if (/json|xml|urlencoded/i.test(type))
    notes.add('The body is a file, sent whole. To review its fields one by one, paste its text with --data-raw.');
}

/**
 * The request that a pasted curl command makes. Nothing is run, read or fetched. What cannot be sent as curl would
 * send it is refused with `invalid_curl`.
 */
export function parseCurl(text: string): PastedRequest {
  const command = curlCommand(text);
  const { variables } = command;
  const options = new Options(command.args, command.notes);
  const read = sourceReader(command, options.notes);
  const { body, upload, query } = requestData(options, read, variables);
  const fields = options.all('form', 'form-string').map((given) => formField(given, read));
  if (upload && fields.length > 0) refuse('-F (--form) cannot be used with --data-binary. Keep one kind.');
  const { url, host, basic: inUrl } = requestUrl(options, query);
  const method = methodOf(options, body !== undefined || upload || fields.length > 0);
  const { headers, overridden } = requestHeaders(options, {
    method,
    url,
    host,
    body,
    variables,
  });
  if (upload) noteUpload(headers, options.notes);
  const basic = userOf(options) ?? inUrl;
  if (inUrl && basic !== inUrl) options.notes.add('The user and password in the URL are left out: -u replaces them.');
  const replaced = overridden.has('authorization') || Boolean(options.last('oauth2-bearer'));
  if (basic && replaced)
    options.notes.add('The user and password are left out: the Authorization header replaces them.');
  const timeout = timeoutOf(options);
  return {
    method,
    url,
    ...contentOf(body, fields, headers),
    ...(upload && { uploadsBody: true }),
    ...(basic && !replaced && { basic }),
    followRedirects: options.isOn('location', 'follow'),
    ...(timeout && { timeout }),
    variables: [...variables],
    notes: [...options.notes],
  };
}
