import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import { orUndefined } from '@bridle/flow';

/** Browsers escape these three in a name, and nothing else. */
const unescaped = (name: string): string => name.replace(/%(22|0D|0A)/gi, decodeURIComponent);

/** The parameters of a `Content-Disposition`. A backslash in one is a Windows path's, unless it is before a quote. */
function parametersOf(disposition: string): MIMEType['params'] | undefined {
  return orUndefined(() => new MIMEType(`part/${disposition.replace(/\\(?!["\\])/g, '\\\\')}`).params);
}

/** Node reads a header as Latin-1. Most senders write UTF-8. */
function asUtf8(header: string): string {
  const bytes = Buffer.from(header, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : header;
}

/** The file's name that a `Content-Disposition` gives. */
export function fileNameIn(disposition: string): string | undefined {
  const params = parametersOf(disposition);
  const encoded = /^utf-8'[^']*'(.*)$/i.exec(params?.get('filename*') ?? '')?.[1];
  const plain = params?.get('filename') ?? (/;\s*filename\*?=/i.test(disposition) ? '' : undefined);
  const decoded = encoded && orUndefined(() => decodeURIComponent(encoded));
  return decoded || (plain && unescaped(asUtf8(plain)));
}

/** The name of a form's part, with its bytes read as Latin-1. */
export function fieldNameIn(disposition: string): string | undefined {
  const name = /^form-data\s*;/i.test(disposition) ? parametersOf(disposition)?.get('name') : undefined;
  return name == null ? undefined : unescaped(name);
}
