import { promisify } from 'node:util';
import { brotliCompress, constants, deflate, gzip, zstdCompress } from 'node:zlib';
import { invalidArguments } from '../failures.ts';
import { encoderFor, escapeJson, isUtf8, recodeForm } from './charsets.ts';
import { charsetOf, isFormType, isJsonLinesType, isJsonType, isXmlType, mediaTypeOf } from './media-type.ts';

type Content = string | Uint8Array;
type Compress = (content: Content) => Promise<Buffer>;

/** Brotli's default takes seconds for each megabyte. */
const brotliOptions = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

const compressors = new Map<string, Compress>([
  ['gzip', promisify(gzip)],
  ['x-gzip', promisify(gzip)],
  ['deflate', promisify(deflate)],
  ['br', (content) => promisify(brotliCompress)(content, brotliOptions)],
  ['zstd', promisify(zstdCompress)],
]);

/** Any other word changes no bytes, as with `identity`, `base64`, or the `amz-1.0` that some of Amazon's APIs ask for. */
const unwritableCoding = /^((x-)?(compress|snappy.*|lz4|xz|bzip2)|aws-chunked|chunked|aes(128)?gcm|dc[bz]|exi)$/;
const xmlDeclaration = /^(\uFEFF?<\?xml\s[^>]{0,100}?\bencoding\s*=\s*["'])([\w.:-]+)/;

async function compress(content: Content, contentEncoding: string): Promise<Content> {
  let result = content;
  for (const coding of contentEncoding.toLowerCase().split(/\s*,\s*/)) {
    if (unwritableCoding.test(coding))
      throw invalidArguments(`Content-Encoding is ${coding}, which Bridle cannot write. Use gzip, or leave it out.`);
    result = (await compressors.get(coding)?.(result)) ?? result;
  }
  return result;
}

async function inCharset(text: string, mediaType: string, charset: string, keepsEscapes: boolean): Promise<Content> {
  const encode = await encoderFor(charset);
  if (isJsonType(mediaType) || isJsonLinesType(mediaType)) return encode(escapeJson(text));
  return encode(isFormType(mediaType) && !keepsEscapes ? recodeForm(text, encode) : text);
}

/**
 * A body in the charset and the compression that its request declares, or a refusal. A form's escapes are taken to be
 * UTF-8, unless `keepsEscapes` says that its author wrote them all.
 */
export function wireBody(
  body: string,
  headers: Record<string, string>,
  keepsEscapes: boolean = false,
): Content | Promise<Content> {
  const { 'content-type': contentType, 'content-encoding': contentEncoding } = headers;
  const mediaType = mediaTypeOf(contentType);
  const ownCharset = isXmlType(mediaType) ? xmlDeclaration.exec(body)?.[2] : undefined;
  const charset = charsetOf(contentType) ?? ownCharset ?? 'utf-8';
  // The header counts, but a server's parser may see only the document.
  const disagrees = ownCharset !== undefined && ownCharset.toLowerCase() !== charset.toLowerCase();
  const text = disagrees ? body.replace(xmlDeclaration, `$1${charset}`) : body;
  const encoded = isUtf8(charset) ? text : inCharset(text, mediaType, charset, keepsEscapes);
  if (contentEncoding === undefined) return encoded;
  return Promise.resolve(encoded).then((content) => compress(content, contentEncoding));
}
