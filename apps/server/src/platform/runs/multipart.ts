import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { MIMEType } from 'node:util';
import { type Chunks, fieldNameIn, fileNameIn, isBinaryType } from '@bridle/files';
import { BridleError, type FileValue, limits, mapYielding, Yielder } from '@bridle/flow';
import { charsetOf } from '@bridle/tools';
import type { Uploads } from '../files/uploads.ts';
import { decoderFor } from '../http/decode-body.ts';
import { type Entries, tooManyFields } from './forms.ts';

type Headers = Record<string, string[] | undefined>;

interface Field {
  /** Its bytes, read as Latin-1. */
  name: string;
  type: string | undefined;
  isBase64: boolean;
  chunks: Buffer[];
  file?: Promise<FileValue>;
}

const PIECE_BYTES = 64 * 1024;
/** What a part is taken to cost in memory, beside its text. */
const PART_BYTES = 50;

const malformed = (): BridleError => new BridleError('invalid_body', 'The body is not a valid multipart form.');

async function* piecesOf(body: Chunks): Chunks {
  const yielder = new Yielder();
  for await (const chunk of body) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      yield chunk.subarray(start, start + PIECE_BYTES);
      if (yielder.isDue) await yielder.yield();
    }
  }
}

async function* fromBase64(source: AsyncIterable<Buffer>): Chunks {
  let rest = '';
  for await (const chunk of source) {
    const text = rest + chunk.toString('latin1').replace(/\s/g, '');
    const whole = text.length - (text.length % 4);
    rest = text.slice(whole);
    yield Buffer.from(text.slice(0, whole), 'base64');
  }
  yield Buffer.from(rest, 'base64');
}

function fieldOf(headers: Headers): Field & { fileName: string | undefined } {
  const disposition = headers['content-disposition']?.[0] ?? '';
  const name = fieldNameIn(disposition);
  if (name === undefined) throw malformed();
  const isBase64 = headers['content-transfer-encoding']?.[0]?.toLowerCase() === 'base64';
  const [type] = headers['content-type'] ?? [];
  return { name, type, isBase64, chunks: [], fileName: fileNameIn(disposition) };
}

/** Splits a form as it comes. Files go to their store, and `admit` hears the size of the rest. */
async function readFields(
  body: Chunks,
  contentType: string,
  uploads: Pick<Uploads, 'save'>,
  admit: (size: number) => void,
): Promise<Field[]> {
  // Its own parser of forms, like `Response.formData`, loses what is not UTF-8.
  const { Dicer } = await import('@fastify/busboy');
  const parser = new Dicer({ boundary: new MIMEType(contentType).params.get('boundary') ?? undefined });
  const fields: Field[] = [];
  const streams: PassThrough[] = [];
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  let size = 0;
  let parts = 0;
  const count = (bytes: number): void => {
    size += bytes;
    admit(size);
  };
  /** A throw inside the parser's events would be uncaught. */
  const guarded =
    <Given>(listener: (given: Given) => void) =>
    (given: Given): void => {
      try {
        listener(given);
      } catch (error) {
        reject(error);
      }
    };
  function take(part: NodeJS.ReadableStream, headers: Headers): void {
    const { fileName, ...field } = fieldOf(headers);
    fields.push(field);
    count(field.name.length + PART_BYTES);
    let stream: PassThrough | undefined;
    function beginFile(): PassThrough {
      const content = new PassThrough().on('error', () => {}).on('drain', () => part.resume());
      const begun: Field = field;
      begun.file = uploads.save({
        name: fileName,
        type: field.type,
        content: field.isBase64 ? fromBase64(content) : content,
      });
      begun.file.catch(reject);
      streams.push(content);
      return content;
    }
    const isFile = fileName !== undefined || isBinaryType(field.type);
    // A browser sends a file's field that was left empty as a part with no name and no bytes.
    if (fileName) stream = beginFile();
    else if (isFile) part.on('end', () => stream || fields.splice(fields.lastIndexOf(field), 1));
    part.on('end', () => stream?.end());
    part.on(
      'data',
      guarded((chunk: Buffer) => {
        if (!isFile) {
          count(chunk.length);
          field.chunks.push(chunk);
          return;
        }
        stream ??= beginFile();
        if (!stream.write(chunk)) part.pause();
      }),
    );
  }
  parser.on('error', reject).on('finish', resolve);
  parser.on('part', (part) => {
    let hasHeaders = false;
    if (++parts > limits.formFields) reject(tooManyFields());
    part.on('error', reject).on('end', () => hasHeaders || reject(malformed()));
    part.on(
      'header',
      guarded((headers: object) => {
        hasHeaders = true;
        if (!parser.destroyed) take(part, headers as Headers);
      }),
    );
    part.resume();
  });
  pipeline(piecesOf(body), parser).catch(reject);
  try {
    await promise;
    await Promise.all(fields.map(({ file }) => file));
    return fields;
  } catch (error) {
    parser.destroy();
    for (const stream of streams) stream.destroy(malformed());
    throw error;
  }
}

/** Reads a multipart form. A text is in its own charset, or else in the form's. */
export async function readMultipart(
  body: Chunks,
  contentType: string,
  uploads: Pick<Uploads, 'save'>,
  admit: (size: number) => void = () => {},
): Promise<Entries> {
  const fields = await readFields(body, contentType, uploads, admit).catch((error) => {
    throw error instanceof BridleError ? error : malformed();
  });
  const files = await Promise.all(fields.map(({ file }) => file));
  const contentOf = ({ chunks, isBase64 }: Field): Buffer =>
    isBase64 ? Buffer.from(Buffer.concat(chunks).toString('latin1'), 'base64') : Buffer.concat(chunks);
  const named = fields.find(({ name }) => name === '_charset_');
  const charset = (named && contentOf(named).toString()) || charsetOf(contentType);
  return mapYielding(fields, (field, index): [string, string | FileValue] => [
    decoderFor(charset)(Buffer.from(field.name, 'latin1')),
    files[index] ?? decoderFor(charsetOf(field.type) ?? charset)(contentOf(field)),
  ]);
}
