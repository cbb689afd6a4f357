import { type JsonObject, limits, parseForeignJson, refusal } from '@bridle/flow';
import { invalidArguments } from '../../failures.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';
import { neutraliseFormulas } from './download/csv-formulas.ts';

const NAME_BYTES = 200;

interface FileType {
  mediaType: string;
  /** What is saved of a content. Throws if nothing can be. */
  prepare?(content: string): string;
}

function checkedJson(content: string): string {
  parseForeignJson(content, 'The content');
  // Many parsers fail on a byte order mark.
  return content.replace(/^\uFEFF/, '');
}

const fileTypes = new Map<string, FileType>([
  ['txt', { mediaType: 'text/plain' }],
  ['md', { mediaType: 'text/markdown' }],
  ['csv', { mediaType: 'text/csv', prepare: neutraliseFormulas }],
  ['json', { mediaType: 'application/json', prepare: checkedJson }],
]);

function nameFault(name: string): string | undefined {
  if (Buffer.byteLength(name) > NAME_BYTES) return `is longer than the limit of ${NAME_BYTES} bytes`;
  if (/[/\\:*?"<>|]/.test(name)) return 'must be a plain file name, with no folder and none of / \\ : * ? " < > |';
  // Persian, Indic scripts and emoji need the two joiners.
  if (/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u.test(name)) {
    return 'has a control, hidden or direction-changing character';
  }
  return /^[\s.]/.test(name) ? 'must not begin with a dot or a space' : undefined;
}

function fileTypeOf(name: string): FileType {
  const fault = nameFault(name);
  if (fault) throw invalidArguments(`name ${fault}.`);
  const type = fileTypes.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '');
  if (!type) throw invalidArguments('name must end in .txt, .md, .csv or .json.');
  return type;
}

function checkedSize(content: string): number {
  const bytes = Buffer.byteLength(content);
  if (bytes <= limits.downloadBytes) return bytes;
  throw refusal('too_large', `The file would have ${bytes} bytes, and the limit is ${limits.downloadBytes}.`);
}

export const createDownload: BuiltIn<'create_download'> = withNeeds(
  ['downloads'],
  ({ name, content: given }, context) => {
    const { mediaType, prepare } = fileTypeOf(name);
    checkedSize(given);
    if (given.includes('\0') || !given.isWellFormed()) {
      throw invalidArguments('content is not text: it has a NUL or half of a surrogate pair.');
    }
    const content = prepare?.(given) ?? given;
    const bytes = checkedSize(content);

    const save = async (): Promise<JsonObject> => {
      const id = await context.saveDownload({ name, mediaType, content });
      return { id, name, bytes, url: `/api/downloads/${id}` };
    };
    return Object.assign(save, { request: { name, content } });
  },
);
