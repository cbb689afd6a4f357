import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import type { Capacity } from '@bridle/engine';
import { type Chunks, chunksOf, fileNameIn, isBinary } from '@bridle/files';
import { BridleError, type FileValue, isFile, isFileSchema, type Json, type JsonSchema } from '@bridle/flow';
import { charsetOf, mediaTypeOf } from '@bridle/tools';
import type { Uploads } from '../files/uploads.ts';
import { BodyRoom, peekBody, streamBody, withBody } from '../http/read-body.ts';
import { readMultipart } from './multipart.ts';
import { formFields, readInput } from './run-input.ts';

/** A request whose body is yet to be read. */
export interface Arrival {
  incoming: IncomingMessage;
  owner: string;
  room: Capacity;
  uploads: Pick<Uploads, 'save' | 'assertFits'>;
  /** Sees the body's bytes, where they are streamed. */
  onChunk?(chunk: Uint8Array): void;
}

const contentTypeOf = ({ headers }: IncomingMessage): string => headers['content-type'] ?? '';
const isMultipart = (incoming: IncomingMessage): boolean =>
  mediaTypeOf(contentTypeOf(incoming)) === 'multipart/form-data';
const givenName = ({ headers }: IncomingMessage): string | undefined =>
  fileNameIn(headers['content-disposition'] ?? '');

/** JSON that was saved in the wrong encoding is told so, and not stored as a file. */
const isUnmarkedUtf16 = ([first, second, , fourth]: Uint8Array): boolean =>
  (first === 0x7b || first === 0x5b) && second === 0 && fourth === 0;

/** JSON names a file that was uploaded before. Only a name makes it one itself. */
function isFileBody(incoming: IncomingMessage, head: Uint8Array, schema: JsonSchema | undefined): boolean {
  const contentType = contentTypeOf(incoming);
  if (isFileSchema(schema) && givenName(incoming)) return true;
  if (mediaTypeOf(contentType).includes('json')) return false;
  return isFileSchema(schema) || (isBinary(head, contentType) && !isUnmarkedUtf16(head));
}

async function* bodyOf({ incoming, owner, uploads, onChunk }: Arrival): Chunks {
  for await (const chunk of streamBody(incoming, owner, (size) => uploads.assertFits(size))) {
    onChunk?.(chunk);
    yield chunk;
  }
}

function saveBody({ incoming, uploads }: Arrival, content: Chunks | Uint8Array, name?: string): Promise<FileValue> {
  return uploads.save({ name: name || givenName(incoming), type: contentTypeOf(incoming), content });
}

function streamFile(arrival: Arrival, name?: string): Promise<FileValue> {
  arrival.uploads.assertFits(Number(arrival.incoming.headers['content-length'] ?? 0));
  return saveBody(arrival, bodyOf(arrival), name);
}

async function streamForm(arrival: Arrival, schema: JsonSchema | undefined): Promise<Json> {
  const { incoming, owner, room, uploads } = arrival;
  using counted = new BodyRoom(room, owner);
  const entries = await readMultipart(bodyOf(arrival), contentTypeOf(incoming), uploads, (size) => counted.admit(size));
  return formInput(formFields(entries, schema), schema);
}

/** Where the whole input is a file, a form's one file is meant. */
function formInput(fields: Record<string, Json>, schema: JsonSchema | undefined): Json {
  const [first, second] = Object.values(fields);
  return isFileSchema(schema) && isFile(first) && second === undefined ? first : fields;
}

/** A body that is one file: its bytes, or a form with nothing else. */
export async function receiveFile(arrival: Arrival, name: string | undefined): Promise<FileValue> {
  if (!isMultipart(arrival.incoming)) return streamFile(arrival, name);
  const { uploads } = arrival;
  const renaming: Arrival['uploads'] = {
    save: (file) => uploads.save({ ...file, name: name || file.name }),
    assertFits: (bytes) => uploads.assertFits(bytes),
  };
  const file = await streamForm({ ...arrival, uploads: renaming }, { type: 'object', format: 'file' });
  if (isFile(file)) return file;
  throw new BridleError(
    'invalid_body',
    'Send the file’s bytes as the body, or a form with one file and no other field.',
  );
}

/** A run's input from a body that has been read whole. */
export function inputOf(arrival: Arrival, bytes: Buffer, schema: JsonSchema | undefined): Json | Promise<Json> {
  const { incoming, uploads } = arrival;
  const contentType = contentTypeOf(incoming);
  if (bytes.length === 0) return readInput(bytes, contentType, schema);
  if (isMultipart(incoming))
    return readMultipart(chunksOf(bytes), contentType, uploads).then((entries) =>
      formInput(formFields(entries, schema), schema),
    );
  const isUntyped = /^(application\/octet-stream)?$/.test(mediaTypeOf(contentType)) && !charsetOf(contentType);
  const isNoText = isUntyped && !isUtf8(bytes) && !/^(fffe|feff)/.test(bytes.toString('hex', 0, 2));
  return isNoText || isFileBody(incoming, bytes, schema)
    ? saveBody(arrival, bytes)
    : readInput(bytes, contentType, schema);
}

/** The input of a body that is a file or may hold some, which are streamed to their store. Undefined for any other body. */
export async function streamedInput(arrival: Arrival, schema: JsonSchema | undefined): Promise<Json | undefined> {
  const { incoming } = arrival;
  const head = await peekBody(incoming);
  if (head.length === 0) return undefined;
  if (isMultipart(incoming)) return streamForm(arrival, schema);
  // What is compressed says nothing of itself but that it is there.
  const plain = incoming.headers['content-encoding'] ? Buffer.from(' ') : head;
  return isFileBody(incoming, plain, schema) ? streamFile(arrival) : undefined;
}

/** JSON is nearly every call, and is spared the look at its first bytes. */
export function mayBeStreamed(incoming: IncomingMessage): boolean {
  return !mediaTypeOf(contentTypeOf(incoming)).includes('json') || 'content-disposition' in incoming.headers;
}

/** A run's input: the body as JSON, JSON lines, a form, text or a file. */
export async function receiveInput(arrival: Arrival, schema: JsonSchema | undefined): Promise<Json> {
  const { incoming, room, owner } = arrival;
  const streamed = mayBeStreamed(incoming) ? await streamedInput(arrival, schema) : undefined;
  return streamed ?? withBody(incoming, room, owner, (bytes) => inputOf(arrival, bytes, schema));
}
