import type { FileValue } from '@bridle/flow';
import { apiError } from './api-error.ts';
import { type Connection, connectionLost, fileNameOf } from './connection.ts';
import { send } from './transport.ts';

/** A `File` is a `Blob`, and a `Buffer` a `Uint8Array`. */
export type FileContent = Blob | ArrayBuffer | ArrayBufferView;

export interface UploadOptions {
  /** These two default to a `File`'s own. What is missing is told from the other, or from the content. */
  name?: string;
  type?: string;
  /** Only this customer's runs may use the file, and it is erased with them. */
  customer?: string;
  signal?: AbortSignal;
}

function isContent(value: unknown): value is FileContent {
  return value instanceof Blob || value instanceof ArrayBuffer || value instanceof Uint8Array;
}

export async function upload(connection: Connection, content: FileContent, options: UploadOptions): Promise<FileValue> {
  const { name = (content as Partial<File>).name, customer, signal } = options;
  if (!isContent(content) && !ArrayBuffer.isView(content))
    throw apiError(422, 'invalid_request', 'Upload a File, a Blob or bytes. For a path, use fs.openAsBlob(path).');
  const body = content instanceof Blob ? content : new Blob([content as ArrayBuffer]);
  const headers = {
    'content-type': options.type || body.type || 'application/octet-stream',
    ...(customer && { 'bridle-customer': customer }),
  };
  const response = await send(connection, 'POST /api/files', { query: { name }, headers, signal }, body);
  return (await response.json()) as FileValue;
}

/** A response that serves a file. */
export async function fileOf(response: Response): Promise<File> {
  const type = response.headers.get('content-type') ?? '';
  return new File([await response.blob()], fileNameOf(response) ?? '', { type });
}

export async function download(connection: Connection, file: FileValue | string, signal?: AbortSignal): Promise<File> {
  const id = typeof file === 'string' ? file : file.file;
  const stored = await fileOf(await send(connection, 'GET /api/files/:id', { id, signal })).catch((error) => {
    throw error instanceof TypeError ? connectionLost(connection.url) : error;
  });
  // A flow may have given it another name or type.
  return typeof file === 'string' ? stored : new File([stored], file.name, { type: file.type });
}

function replaceContents(value: unknown, replace: (content: FileContent) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isContent(value)) return replace(value);
  if ('toJSON' in value) return value;
  let copy: Record<string, unknown> | undefined;
  for (const key of Object.keys(value)) {
    const item = (value as Record<string, unknown>)[key];
    const replaced = replaceContents(item, replace);
    if (Object.is(replaced, item)) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    copy[key] = replaced;
  }
  return copy ?? value;
}

/** A run's input in which each file, at any depth, has been uploaded and stands as its value. */
export async function withUploads(
  input: unknown,
  uploadOne: (content: FileContent) => Promise<FileValue>,
): Promise<unknown> {
  const values = new Map<FileContent, unknown>();
  replaceContents(input, (content) => values.set(content, undefined) && content);
  for (const content of values.keys()) values.set(content, await uploadOne(content));
  return values.size > 0 ? replaceContents(input, (content) => values.get(content)) : input;
}
