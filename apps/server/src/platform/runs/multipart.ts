import { MIMEType } from 'node:util';
import { type Chunks, fieldNameIn, fileNameIn, isBinaryType, peek } from '@bridle/files';
import { type FileValue, limits, mapYielding, orUndefined, Yielder } from '@bridle/flow';
import { charsetOf } from '@bridle/tools';
import type { Uploads } from '../files/uploads.ts';
import { decoderFor } from '../http/decode-body.ts';
import { type Entries, tooManyFields } from './forms.ts';
import { malformed, splitParts } from './split-parts.ts';

interface Field {
  /** Its bytes, read as Latin-1. */
  name: string;
  type: string | undefined;
  value: Buffer | FileValue;
}

/** What a part is taken to cost in memory, beside its text. */
const PART_BYTES = 50;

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

/** Files go to their store as they come, and `admit` hears the size of the rest. */
async function readFields(
  body: Chunks,
  boundary: string,
  uploads: Pick<Uploads, 'save'>,
  admit: (size: number) => void,
): Promise<Field[]> {
  const fields: Field[] = [];
  const yielder = new Yielder();
  let size = 0;
  let parts = 0;
  for await (const part of splitParts(body, boundary)) {
    if (++parts > limits.formFields) throw tooManyFields();
    if (yielder.isDue) await yielder.yield();
    const disposition = part.headers.get('content-disposition') ?? '';
    const type = part.headers.get('content-type');
    const name = fieldNameIn(disposition);
    if (name === undefined) throw malformed();
    size += name.length + PART_BYTES;
    admit(size);
    const isBase64 = part.headers.get('content-transfer-encoding')?.trim().toLowerCase() === 'base64';
    const content = isBase64 ? fromBase64(part.content) : part.content;
    const fileName = fileNameIn(disposition);
    if (fileName !== undefined || isBinaryType(type)) {
      const { head, all } = await peek(content);
      // A browser sends a file's field that was left empty as a part with no name and no bytes.
      if (fileName || head.length > 0)
        fields.push({ name, type, value: await uploads.save({ name: fileName, type, content: all }) });
      continue;
    }
    const chunks: Uint8Array[] = [];
    for await (const chunk of content) {
      size += chunk.length;
      admit(size);
      chunks.push(chunk);
    }
    fields.push({ name, type, value: Buffer.concat(chunks) });
  }
  return fields;
}

/** Reads a multipart form. A text is in its own charset, or else in the form's. */
export async function readMultipart(
  body: Chunks,
  contentType: string,
  uploads: Pick<Uploads, 'save'>,
  admit: (size: number) => void = () => {},
): Promise<Entries> {
  const boundary = orUndefined(() => new MIMEType(contentType))?.params.get('boundary');
  if (!boundary) throw malformed();
  const fields = await readFields(body, boundary, uploads, admit);
  const named = fields.find(({ name }) => name === '_charset_')?.value;
  const charset = (Buffer.isBuffer(named) && named.toString()) || charsetOf(contentType);
  return mapYielding(fields, ({ name, type, value }): [string, string | FileValue] => [
    decoderFor(charset)(Buffer.from(name, 'latin1')),
    Buffer.isBuffer(value) ? decoderFor(charsetOf(type) ?? charset)(value) : value,
  ]);
}
