import type { SlotEncoding } from '@bridle/flow';

const utf8Escape =
  /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi;
const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decodePercent(escaped: string): string {
  return new URLSearchParams(`v=${escaped}`).get('v') as string;
}

function decodeEntity(entity: string): string {
  const name = entity.slice(1, -1);
  return entities[name] ?? String.fromCodePoint(Math.min(Number(name.replace('#', '0')), 0x10ffff));
}

const escapes: Partial<Record<SlotEncoding, [RegExp, (escaped: string) => string]>> = {
  url: [new RegExp(`\\+|${utf8Escape.source}`, 'gi'), decodePercent],
  segment: [utf8Escape, decodePercent],
  'json-string': [/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escaped) => JSON.parse(`"${escaped}"`)],
  xml: [/&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});/g, decodeEntity],
};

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
    const offsets: number[] = [];
    let next = 0;
    const text = this.text.replace(pattern, (escaped: string, at: number) => {
      while (next < at) offsets.push(next++);
      const decoded = decode(escaped);
      for (let unit = 0; unit < decoded.length; unit++) offsets.push(at);
      next += escaped.length;
      return decoded;
    });
    while (next <= this.text.length) offsets.push(next++);
    return new Span(text, as, (from, to) => this.#spell(offsets[from] as number, offsets[to] as number));
  }
}
