import { pipeline } from 'node:stream/promises';
import { MIMEType } from 'node:util';
import { BridleError, limits, mapYielding, Yielder } from '@bridle/flow';
import { charsetOf } from '@bridle/tools';
import { decoderFor } from '../http/decode-body.ts';

/** A form's fields, by name and value. */
export type Entries = Iterable<[string, string]>;

interface Part {
  headers: Record<string, string[] | undefined>;
  chunks: Buffer[];
}

const PIECE_BYTES = 16 * 1024;

function tooManyFields(): BridleError {
  return new BridleError(
    'body_too_large',
    `The form has more than the limit of ${limits.formFields} fields. Send JSON.`,
  );
}

/** The bytes that a form's name or value stands for. */
function unescaped(text: string): Buffer {
  // `unescape` would also read %u00e9, which a form does not have.
  return Buffer.from(unescape(text.replaceAll('+', ' ').replaceAll('%u', '%25u')), 'latin1');
}

/** Reads a URL-encoded form, whose charset a browser may name in `_charset_`. `URLSearchParams` knows only UTF-8. */
export function readUrlEncoded(bytes: Buffer, contentType: string): Promise<Entries> {
  const fields = bytes.toString('latin1').split('&', limits.formFields + 1);
  if (fields.length > limits.formFields) throw tooManyFields();
  const named = fields.find((field) => field.startsWith('_charset_='))?.split('=')[1];
  const decode = decoderFor(charsetOf(contentType) ?? (named || undefined));
  return mapYielding(fields.filter(Boolean), (field): [string, string] => {
    const [name = ''] = field.split('=', 1);
    return [decode(unescaped(name)), decode(unescaped(field.slice(name.length + 1)))];
  });
}

async function* piecesOf(bytes: Buffer): AsyncIterable<Buffer> {
  const yielder = new Yielder();
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield bytes.subarray(start, start + PIECE_BYTES);
    if (yielder.isDue) await yielder.yield();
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
  const fields = await mapYielding(parts, ({ headers, chunks }) => {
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
  return mapYielding(fields, ({ name: written, isFile, type, content }): [string, string] => {
    const name = decoderFor(charset)(Buffer.from(written, 'latin1'));
    if (isFile)
      throw new BridleError('unsupported_body', `The field "${name}" is a file. Send its content as a text field.`);
    return [name, decoderFor(charsetOf(type) ?? charset)(content)];
  });
}
