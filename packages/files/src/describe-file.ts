import { MIMEType } from 'node:util';
import { type FileValue, limits, orUndefined } from '@bridle/flow';

const UNKNOWN_TYPE = 'application/octet-stream';

/** What senders write when they do not know. The last is curl's. */
const vagueTypes =
  /^(\w+\/(x-)?(octet-stream|download|force-download|unknown|binary)|application\/x-www-form-urlencoded)$/;

/** Persian, Indic scripts and emoji need the two joiners. */
const hiddenCharacters = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** A name without its folder, and without what could break a header or disguise its extension. */
export function plainName(name: string): string {
  const plain = name
    .slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
    .replace(hiddenCharacters, '')
    .trim();
  if (/^\.*$/.test(plain)) return '';
  if (plain.length <= limits.fileNameCharacters) return plain;
  const extension = /\.\w{1,10}$/.exec(plain.slice(-11))?.[0] ?? '';
  return plain.slice(0, limits.fileNameCharacters - extension.length).toWellFormed() + extension;
}

/** A media type with its charset and no other parameter, or undefined if the text is none. */
export function plainType(type: string): string | undefined {
  const parsed = type.length <= limits.headerCharacters ? orUndefined(() => new MIMEType(type)) : undefined;
  const charset = /^[\w.:-]+$/.exec(parsed?.params.get('charset') ?? '')?.[0].toLowerCase();
  return parsed && (charset && charset !== 'utf-8' ? `${parsed.essence}; charset=${charset}` : parsed.essence);
}

/** A value's type, fit for a header. */
export function typeOfFile({ type }: FileValue): string {
  return plainType(type) ?? UNKNOWN_TYPE;
}

/** The name and the type of a file, from what its sender said and from its first bytes. */
export async function describeFile(
  given: { name?: string | undefined; type?: string | undefined },
  head: Uint8Array,
): Promise<{ name: string; type: string }> {
  const name = plainName(given.name ?? '');
  const declared = plainType(given.type ?? '');
  const isKnown = declared !== undefined && !vagueTypes.test(declared.split(';')[0] as string);
  if (isKnown && name) return { name, type: declared };

  const [{ default: mime }, { fileTypeFromBuffer }] = await Promise.all([import('mime'), import('file-type')]);
  // Only a few bytes, since it would unpack a whole archive to tell Office's formats apart.
  const found = isKnown ? undefined : await fileTypeFromBuffer(head.subarray(0, 4096)).catch(() => undefined);
  const byName = mime.getType(name);
  const isContainer = found?.ext === 'zip' || found?.ext === 'cfb' || found?.ext === 'xml';
  const type = isKnown ? declared : ((isContainer ? byName : null) ?? found?.mime ?? byName ?? UNKNOWN_TYPE);
  return { name: name || `file.${mime.getExtension(type) ?? 'bin'}`, type };
}
