import { hash } from 'node:crypto';
import { describeFile } from '@bridle/files';
import { asText, BridleError, type FileValue, isJsonObject, type Json, orUndefined, readPath } from '@bridle/flow';
import { type FileReader, mayRead } from '../../platform/files/file-readers.ts';
import type { Scope } from '../../platform/http/handler.ts';

/** A file in a message: its bytes as a data URL, or the id of an upload. */
export type FilePart = { name: string | undefined } & ({ url: string } | { id: string });

interface Sender {
  caller: FileReader;
  customer?: string | undefined;
}

export const invalidMessages = (detail: string): BridleError =>
  new BridleError('invalid_request', `messages: ${detail}`);

/** Undefined for a part that is neither an image nor a file. */
export function filePartOf(part: unknown): FilePart | undefined {
  if (!isJsonObject(part)) return undefined;
  const at = (...path: string[]): string | undefined => asText(readPath(part as Json, path)) || undefined;
  if (part.type === 'image_url') return { name: undefined, url: at('image_url', 'url') ?? at('image_url') ?? '' };
  if (part.type !== 'file') return undefined;
  const [name, id, data = ''] = ['filename', 'file_id', 'file_data'].map((field) => at('file', field));
  return id ? { name, id } : { name, url: /^\w+:/.test(data) ? data : `data:;base64,${data}` };
}

function decode(url: string): { type: string; content: Uint8Array } {
  const [head, type = ''] = /^data:([^,]{0,200}?);base64,/i.exec(url) ?? [];
  if (!head)
    throw invalidMessages(
      'Send an image or a file as a data: URL in base64, or by the file_id of an upload. Other URLs are not fetched.',
    );
  const content = orUndefined(() => Uint8Array.fromBase64(url.slice(head.length)));
  if (!content?.length) throw invalidMessages('An image or a file is empty, or is not valid base64.');
  return { type, content };
}

/** Stores a part, unless its sender has before: a client sends a conversation's files again with every message. */
export async function storePart(
  { services, principal, data }: Scope,
  part: FilePart,
  sender: Sender,
): Promise<FileValue> {
  const { caller, customer } = sender;
  if ('id' in part) {
    const [row] = await data.files.find([part.id]);
    if (!row || !(await mayRead(data, row, caller)))
      throw invalidMessages('A file_id is not one that POST /api/files gave you.');
    return { file: row.id, name: part.name ?? row.name, type: row.type, bytes: row.bytes };
  }
  const { type, content } = decode(part.url);
  const file = await data.files.keepUpload(hash('sha256', content, 'base64url'), caller.id, customer);
  if (file) return { file, ...(await describeFile({ name: part.name, type }, content)), bytes: content.length };
  return services.files.save(
    { owner: principal.workspace, customer, uploader: caller.id },
    { name: part.name, type, content },
  );
}
