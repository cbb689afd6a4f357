import { writeDocument } from '@bridle/documents';
import { type JsonObject, limits, refusal } from '@bridle/flow';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

function checkSize(bytes: number): void {
  if (bytes <= limits.downloadBytes) return;
  throw refusal('too_large', `The file would have ${bytes} bytes, and the limit is ${limits.downloadBytes}.`);
}

export const createDownload: BuiltIn<'create_download'> = withNeeds(
  ['downloads'],
  async ({ name, content: text }, context) => {
    // Not a page, whose scripts would run when the person opens it.
    if (!/\.(txt|md|csv|json)$/i.test(name))
      throw refusal('invalid_arguments', 'name must end in .txt, .md, .csv or .json.');
    checkSize(Buffer.byteLength(text));
    const { bytes, type } = await writeDocument({ name, text }, context);
    checkSize(bytes.length);
    const content = Buffer.from(bytes).toString();

    const save = async (): Promise<JsonObject> => {
      const id = await context.saveDownload({ name, mediaType: type, content });
      return { id, name, bytes: bytes.length, url: `/api/downloads/${id}` };
    };
    return Object.assign(save, { request: { name, content } });
  },
);
