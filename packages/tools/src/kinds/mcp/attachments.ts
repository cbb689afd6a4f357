import { isUtf8 } from 'node:buffer';
import type { NewFile } from '@bridle/files';
import { asText, type FileValue, isJsonObject, type Json, type JsonObject, percentDecode } from '@bridle/flow';

export type SaveFile = (file: NewFile) => Promise<FileValue>;

function defined(fields: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter((field): field is [string, Json] => field[1] !== undefined));
}

/** The last part of a resource's address, if that is a file's name. */
function nameIn(uri: string): string | undefined {
  const last = /[^/]{1,600}\.\w{2,5}$/.exec(URL.parse(uri)?.pathname.slice(-700) ?? '')?.[0];
  return last && percentDecode(last);
}

/** An image, a sound, a resource or a link to one. Bytes become a file, unless they are text. */
export async function attachment({ type = '', resource, ...block }: JsonObject, saveFile: SaveFile): Promise<Json> {
  const { uri, name, description, mimeType, text, data, blob } = isJsonObject(resource) ? resource : block;
  const facts = { type, uri, name, description, mimeType };
  if ((data ?? blob) === undefined) return defined({ ...facts, text });
  const content = Buffer.from(asText(data ?? blob), 'base64');
  if (asText(mimeType).startsWith('text/') && isUtf8(content)) return defined({ ...facts, text: content.toString() });
  const file = await saveFile({ name: asText(name) || nameIn(asText(uri)), type: asText(mimeType), content });
  return defined({ ...file, uri, description });
}
