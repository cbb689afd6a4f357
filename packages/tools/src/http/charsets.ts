import { orUndefined } from '@bridle/flow';
import { invalidArguments } from '../failures.ts';

/** Turns text into bytes, and refuses a character that would be lost. */
export type Encode = (text: string) => Buffer;

/** The library, like a browser, takes these names for wider charsets of Windows. A server need not. */
const unusedBytes: [names: RegExp, bytes: RegExp][] = [
  [/ascii|^ansi_x3/i, /[\x80-\xff]/],
  [/8859|^l(atin-?)?\d/i, /[\x80-\x9f]/],
];

const escapes = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`);

export function isUtf8(charset: string): boolean {
  return /^utf-?8/i.test(charset);
}

export async function encoderFor(charset: string): Promise<Encode> {
  const { default: iconv } = await import('iconv-lite');
  const isKnown: boolean = iconv.encodingExists(charset) && !/^(base64|hex|binary)$/i.test(charset);
  // Nearly every charset agrees on ASCII.
  const used = isKnown ? charset : 'ascii';
  const lacks = unusedBytes.find(([names]) => names.test(used))?.[1];
  return (text) => {
    const bytes = Buffer.from(iconv.encode(text, used));
    const isWhole = iconv.decode(bytes, used) === text.replace(/^\uFEFF/, '');
    if (isWhole && !lacks?.test(bytes.toString('latin1'))) return bytes;
    // The character is not named, since it may be part of a secret.
    const cause = isKnown ? 'which cannot hold one of its characters' : 'which is not a charset that Bridle can write';
    throw invalidArguments(`The body is declared as ${charset}, ${cause}. Declare it as UTF-8.`);
  };
}

/** JSON in ASCII alone reads the same to a server that heeds its charset and to one that assumes UTF-8. */
export function escapeJson(json: string): string {
  return json.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Turns a form's escapes from UTF-8 into another charset. A name or value that is not UTF-8 is in that one already. */
export function recodeForm(form: string, encode: Encode): string {
  return form.replace(/[^&=]+/g, (piece) => {
    if (!/%[89a-f][\da-f]/i.test(piece)) return piece;
    const text = orUndefined(() => decodeURIComponent(piece.replaceAll('+', ' ')));
    if (text === undefined) return piece;
    return encode(text)
      .toString('latin1')
      .replace(/[^\w.*-]/g, (byte) => escapes[byte.charCodeAt(0)] ?? '');
  });
}
