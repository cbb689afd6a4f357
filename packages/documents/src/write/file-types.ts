import { refusal } from '@bridle/flow';

const NAME_BYTES = 200;

export const mediaTypes = {
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json',
  md: 'text/markdown',
  html: 'text/html',
  txt: 'text/plain',
};

export type Extension = keyof typeof mediaTypes;

function nameFault(name: string): string | undefined {
  if (Buffer.byteLength(name) > NAME_BYTES) return `is longer than the limit of ${NAME_BYTES} bytes`;
  if (/[/\\:*?"<>|]/.test(name)) return 'must be a plain file name, with no folder and none of / \\ : * ? " < > |';
  // Persian, Indic scripts and emoji need the two joiners.
  if (/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u.test(name)) {
    return 'has a control, hidden or direction-changing character';
  }
  return /^[\s.]/.test(name) ? 'must not begin with a dot or a space' : undefined;
}

/** Refuses a name under which no file can be written. */
export function extensionOf(name: string): Extension {
  const fault = nameFault(name);
  if (fault) throw refusal('invalid_arguments', `name ${fault}.`);
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
  if (Object.hasOwn(mediaTypes, extension)) return extension as Extension;
  throw refusal('invalid_arguments', 'name must end in .csv, .xlsx, .json, .md, .html or .txt.');
}
