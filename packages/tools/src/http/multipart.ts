import { hash } from 'node:crypto';
import { plainName, typeOfFile } from '@bridle/files';
import { type FileValue, isFile } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';
import type { Pieces } from './file-body.ts';

/** Every text is written in UTF-8. */
const otherCharset = /(;\s*charset\s*=\s*"?)(?!utf-?8)[\w:.-]+/i;

function quote(text: string): string {
  return `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

interface FormPart {
  name: string;
  value: string | FileValue;
  /** A file has its own, unless these are set. */
  filename?: string;
  contentType?: string;
}

function headOf({ name, value, ...given }: FormPart): string {
  const isText = typeof value === 'string';
  const filename = given.filename ?? (isText ? undefined : plainName(value.name) || 'file');
  const type = isText ? given.contentType?.replace(otherCharset, '$1utf-8') : (given.contentType ?? typeOfFile(value));
  const disposition = `form-data; name=${quote(name)}${filename === undefined ? '' : `; filename=${quote(filename)}`}`;
  return `Content-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ''}`;
}

/**
 * Not `FormData`, which cannot type a field that is no file, and picks a random boundary: a call is encoded once to be
 * approved and again to be sent, and both must give the same bytes. No value can hold the digest of itself.
 */
export function multipart(fields: readonly FormPart[]): { content: string | Pieces; contentType: string } {
  const boundary = hash('sha256', JSON.stringify(fields));
  const pieces = fields.flatMap((field) => [`--${boundary}\r\n${headOf(field)}\r\n`, field.value, '\r\n']);
  pieces.push(`--${boundary}--\r\n`);
  const content = pieces.some(isFile) ? pieces : pieces.join('');
  return { content, contentType: `multipart/form-data; boundary=${boundary}` };
}

/** A multipart body that was written by hand, with CRLF around its delimiters and in its parts' headers. */
export function strictMultipart(text: string, contentType: string): string {
  const [, quoted, bare] = /;\s*boundary\s*=\s*(?:"([^"]+)"|([^\s;"]+))/i.exec(contentType) ?? [];
  const delimiter = `--${quoted ?? bare}`;
  const [preamble = '', ...parts] = `\n${text}`.split(`\n${delimiter}`);
  if ((quoted ?? bare) === undefined || !parts.at(-1)?.startsWith('--')) {
    throw invalidArguments(
      'A multipart body given as text must use the boundary that Content-Type names, and end with it. For a form, give its fields as an object.',
    );
  }
  const mended = parts.map((part) => {
    const headEnd = /\n\r?\n|$/.exec(part) as RegExpExecArray;
    const head = part.slice(0, headEnd.index + headEnd[0].length);
    return head.replace(/\r?\n/g, '\r\n') + part.slice(head.length);
  });
  const pieces = [preamble, ...mended].map((piece) => piece.replace(/\r$/, ''));
  return pieces.join(`\r\n${delimiter}`).replace(/^\r?\n/, '');
}
