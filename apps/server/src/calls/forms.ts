import { isUtf8 } from 'node:buffer';
import { pipeline } from 'node:stream/promises';
import { MIMEType } from 'node:util';
import { BridleError, limits, mapInTurns, Turns } from '@bridle/flow';
import { charsetOf } from '@bridle/tools';
import { decoderFor } from '../http/decode-body.ts';

/** A form's fields, by name and value. */
export type Entries = Iterable<[string, string]>;

interface Part {
  headers: Record<string, string[] | undefined>;
  chunks: Buffer[];
}

const SPACE = 0x20;
const PIECE_BYTES = 16 * 1024;

function tooManyFields(): BridleError {
  return new BridleError(
    'body_too_large',
    `The form has more than the limit of ${limits.formFields} fields. Send JSON.`,
  );
}

/** HTTP libraries write these labels by default, whatever they send. Real Latin-1 text is hardly ever valid UTF-8. */
const defaultLabel = /^(iso-8859-1|us-ascii)$/i;

function inCharset(bytes: Buffer, charset: string = 'utf-8'): string {
  return decoderFor(defaultLabel.test(charset) && isUtf8(bytes) ? 'utf-8' : charset)(bytes);
}

/** The bytes that a form's name or value stands for. A replacement by pattern would take a second for a large one. */
function unescaped(text: string): Buffer {
  const bytes = Buffer.allocUnsafe(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const digits = text[index] === '%' ? text.slice(index + 1, index + 3) : '';
    const isEscape = digits !== '' && /^[\da-f]{2}$/i.test(digits);
    bytes[length++] = isEscape ? Number.parseInt(digits, 16) : text[index] === '+' ? SPACE : text.charCodeAt(index);
    if (isEscape) index += 2;
  }
  return bytes.subarray(0, length);
}

function hasUtf8Escapes(text: string): boolean {
  try {
    decodeURIComponent(text.replace(/%(?![\da-f]{2})/gi, '%25'));
    return true;
  } catch {
    return false;
  }
}

/** Reads a URL-encoded form. A browser may name its charset in the field `_charset_`, and PayPal does in `charset`. */
export async function readUrlEncoded(bytes: Buffer, text: string, contentType: string): Promise<Entries> {
  if (text.split('&', limits.formFields + 1).length > limits.formFields) throw tooManyFields();
  // URLSearchParams knows only UTF-8, and turns what is not into U+FFFD.
  const declared = charsetOf(contentType) ?? /(?:^|&)_charset_=([\w.-]+)/.exec(text)?.[1];
  const mayBeUtf8 = declared === undefined || /^utf/i.test(declared);
  if (mayBeUtf8 && hasUtf8Escapes(text)) return new URLSearchParams(text);

  const charset = declared ?? /(?:^|&)charset=([\w.-]+)/.exec(text)?.[1];
  const fields = bytes.toString('latin1').split('&').filter(Boolean);
  return mapInTurns(fields, (field): [string, string] => {
    const [name = ''] = field.split('=', 1);
    return [inCharset(unescaped(name), charset), inCharset(unescaped(field.slice(name.length + 1)), charset)];
  });
}

async function* piecesOf(bytes: Buffer): AsyncIterable<Buffer> {
  const turns = new Turns();
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield bytes.subarray(start, start + PIECE_BYTES);
    if (turns.isOver) await turns.next();
  }
}

async function splitParts(bytes: Buffer, contentType: string): Promise<Part[]> {
  // Its own parser of forms, like `Response.formData`, loses what is not UTF-8.
  const { Dicer } = await import('@fastify/busboy');
  const parser = new Dicer({ boundary: new MIMEType(contentType).params.get('boundary') ?? undefined });
  const parts: Part[] = [];
  return new Promise((resolve, reject) => {
    parser.on('error', reject).on('finish', () => resolve(parts));
    parser.on('part', (stream) => {
      const part: Part = { headers: {}, chunks: [] };
      if (parts.push(part) > limits.formFields) parser.destroy(tooManyFields());
      stream.on('header', (headers) => Object.assign(part.headers, headers));
      stream.on('data', (chunk: Buffer) => part.chunks.push(chunk)).on('error', reject);
    });
    pipeline(piecesOf(bytes), parser).catch(reject);
  });
}

/** Reads a multipart form. A part is in its own charset, or else in the form's. */
export async function readMultipart(bytes: Buffer, contentType: string): Promise<Entries> {
  const malformed = new BridleError('invalid_body', 'The body is not a valid multipart form.');
  const parts = await splitParts(bytes, contentType).catch((error) => {
    throw error instanceof BridleError ? error : malformed;
  });
  const fields = await mapInTurns(parts, ({ headers, chunks }) => {
    const disposition = headers['content-disposition']?.[0] ?? '';
    const sent = Buffer.concat(chunks);
    const isBase64 = headers['content-transfer-encoding']?.[0]?.toLowerCase() === 'base64';
    const content = isBase64 ? Buffer.from(sent.toString('latin1'), 'base64') : sent;
    const params = /^form-data\s*;/i.test(disposition) ? new MIMEType(`part/${disposition}`).params : undefined;
    const name = params?.get('name');
    if (!params || name == null) throw malformed;
    const isFile = params.has('filename') || params.has('filename*');
    return {
      name: name.replace(/%(22|0D|0A)/gi, decodeURIComponent),
      isFile,
      type: headers['content-type']?.[0],
      content,
    };
  });
  const charset = fields.find(({ name }) => name === '_charset_')?.content.toString() || charsetOf(contentType);
  return mapInTurns(fields, ({ name: written, isFile, type, content }): [string, string] => {
    const nameBytes = Buffer.from(written, 'latin1');
    const name = inCharset(nameBytes, isUtf8(nameBytes) ? undefined : (charset ?? charsetOf(type)));
    if (isFile)
      throw new BridleError('unsupported_body', `The field "${name}" is a file. Send its content as a text field.`);
    return [name, inCharset(content, charsetOf(type) ?? charset)];
  });
}
