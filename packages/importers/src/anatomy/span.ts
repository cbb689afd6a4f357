import { percentDecode, type SlotEncoding } from '@bridle/flow';
import { decodeHTMLStrict } from 'entities/decode';

const utf8Escape =
  /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi;

function decodeEntity(entity: string): string {
  if (entity[1] !== '#') return decodeHTMLStrict(entity);
  return String.fromCodePoint(Math.min(Number(`0${entity.slice(2, -1)}`), 0x10ffff));
}

const escapes: Partial<Record<SlotEncoding, [RegExp, (escaped: string) => string]>> = {
  url: [new RegExp(`\\+|${utf8Escape.source}`, 'gi'), (escaped) => percentDecode(escaped.replace('+', ' '))],
  segment: [utf8Escape, percentDecode],
  'json-string': [/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escaped) => JSON.parse(`"${escaped}"`)],
  xml: [/&(?:[A-Za-z][A-Za-z\d]{1,31}|#\d{1,7}|#x[\da-fA-F]{1,6});/g, decodeEntity],
};

/** Where each character of the decoded text, and its end, stands in `text`. */
function offsetsOf(text: string, pattern: RegExp, decode: (escaped: string) => string): number[] {
  const offsets: number[] = [];
  let next = 0;
  for (const { 0: escaped, index } of text.matchAll(pattern)) {
    const decoded = decode(escaped);
    if (decoded === escaped) continue;
    while (next < index) offsets.push(next++);
    for (let unit = 0; unit < decoded.length; unit++) offsets.push(index);
    next += escaped.length;
  }
  while (next <= text.length) offsets.push(next++);
  return offsets;
}

/** Decoded text from a request, any stretch of which still knows how it was pasted. */
export class Span {
  readonly text: string;
  /** The encodings between this text and the request, innermost first. */
  readonly as: SlotEncoding[];
  readonly #spell: (start: number, end: number) => string;

  constructor(
    text: string,
    as: SlotEncoding[] = [],
    spell = (start: number, end: number): string => text.slice(start, end),
  ) {
    this.text = text;
    this.as = as;
    this.#spell = spell;
  }

  get pasted(): string {
    return this.#spell(0, this.text.length);
  }

  slice(start: number, end = this.text.length): Span {
    return new Span(this.text.slice(start, end), this.as, (from, to) => this.#spell(start + from, start + to));
  }

  split(separator: string): Span[] {
    let end = -separator.length;
    return this.text.split(separator).map(({ length }) => {
      end += separator.length + length;
      return this.slice(end - length, end);
    });
  }

  /** The text inside one more encoding. */
  decode(encoding: SlotEncoding): Span {
    const as = [encoding, ...this.as];
    const [pattern, decode] = escapes[encoding] ?? [];
    if (!pattern || !decode || this.text.search(pattern) < 0) return new Span(this.text, as, this.#spell);
    let offsets: number[] | undefined;
    return new Span(this.text.replace(pattern, decode), as, (from, to) => {
      offsets ??= offsetsOf(this.text, pattern, decode);
      return this.#spell(offsets[from] as number, offsets[to] as number);
    });
  }
}
