import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { chunksOf, describeFile } from '@bridle/files';

const contents = new Map();

/** The need `files`, for a tool that is called without a server. */
export const memoryFiles = {
  async saveFile({ content, ...given }) {
    const bytes = await buffer(chunksOf(content));
    const file = `file_${randomBytes(16).toString('hex')}`;
    contents.set(file, bytes);
    return { file, ...(await describeFile(given, bytes)), bytes: bytes.length };
  },
  async findFile(value) {
    const bytes = contents.get(value.file);
    return { ...value, isGuarded: false, open: () => chunksOf(bytes), read: async () => new Uint8Array(bytes) };
  },
};
