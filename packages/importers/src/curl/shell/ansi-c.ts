import { isUtf8 } from 'node:buffer';
import { refuse } from '../refusal.ts';
import { controlLetters, type Scanner } from './scanner.ts';

const named: Record<string, string> = { ...controlLetters, E: '\x1b', '\\': '\\', "'": "'", '"': '"', '?': '?' };
const byteEscape = /\\(?:x[\da-fA-F]{1,2}|[0-7]{1,3})/y;

function refuseBinary(): never {
  refuse("A $'…' string holds binary data, or text that is not UTF-8. Write its characters as they are.");
}

function bytes(scanner: Scanner): string {
  const codes: number[] = [];
  for (let code = scanner.take(byteEscape); code; code = scanner.take(byteEscape)) {
    codes.push(code[1] === 'x' ? Number.parseInt(code.slice(2), 16) : Number.parseInt(code.slice(1), 8));
  }
  const buffer = Buffer.from(codes);
  return isUtf8(buffer) ? buffer.toString() : refuseBinary();
}

function escaped(scanner: Scanner): string {
  if (scanner.sees(byteEscape)) return bytes(scanner);
  const unicode = scanner.take(/\\(?:u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8})/y);
  if (unicode) {
    const code = Number.parseInt(unicode.slice(2), 16);
    return code > 0x10ffff ? refuseBinary() : String.fromCodePoint(code);
  }
  const control = scanner.take(/\\c(?:\\\\|[^'])/y);
  if (control) return control[2] === '?' ? '\x7f' : String.fromCharCode(control.charCodeAt(2) & 31);
  scanner.next();
  const letter = scanner.next();
  return named[letter] ?? `\\${letter}`;
}

/** Reads bash's `$'…'`, when it opens here. */
export function ansiCQuoted(scanner: Scanner): string | undefined {
  const start = scanner.at;
  if (!scanner.take(/\$'/y)) return undefined;
  const text = scanner.untilClosed(/'/y, start, () => scanner.take(/[^'\\]+/y) ?? escaped(scanner));
  return text.includes('\0') ? refuseBinary() : text;
}
