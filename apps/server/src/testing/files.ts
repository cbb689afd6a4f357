import { createHash } from 'node:crypto';
import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { expect } from 'vitest';

/** Bytes that are no text, and the same for the same seed. */
export const noise = (length, seed = 'seed') =>
  Buffer.concat(
    [Buffer.from([0xff, 0]), createHash('shake256', { outputLength: length }).update(seed).digest()],
    length,
  );

export const PDF = Buffer.from('%PDF-1.4\n1 0 obj<<>>endobj\ntrailer<<>>\n%%EOF\n');
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

export async function upload(user, name, bytes, headers = {}) {
  const path = `/api/files?name=${encodeURIComponent(name)}`;
  const { status, body, text } = await user.request('POST', path, bytes, { 'content-type': '', ...headers });
  expect(status, text).toBe(201);
  return body;
}

/** A file's bytes, or the status that refuses them. */
export async function download(user, { file }) {
  const response = await user.send('GET', `/api/files/${file}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  return response.ok ? bytes : response.status;
}

/** A multipart form, as the body and the headers of a request. Its values are texts and `File`s. */
export async function formOf(...entries) {
  const form = new FormData();
  for (const [name, value] of entries) form.append(name, value);
  const encoded = new Response(form);
  return [Buffer.from(await encoded.arrayBuffer()), { 'content-type': encoded.headers.get('content-type') }];
}

/** The ids of the files of which anything is left: a row, a hold, or bytes in the folder or the database. */
export function storedFiles(bridle) {
  return bridle.withDatabase(async (database) => {
    const rows = await database
      .selectFrom('files')
      .select('id')
      .union(database.selectFrom('file_holds').select('file_id as id'))
      .union(database.selectFrom('file_chunks').select('file_id as id'))
      .execute();
    const inFolder = globSync('files/*/*', { cwd: bridle.folder }).map((path) => basename(path));
    return [...new Set([...rows.map(({ id }) => id), ...inFolder])].sort();
  });
}
