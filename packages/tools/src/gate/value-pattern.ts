const NAMED_ESCAPES: Record<string, string[]> = {
  ' ': ['+'],
  '\n': ['\\n'],
  '\r': ['\\r'],
  '\t': ['\\t'],
  '&': ['&amp;'],
  '<': ['&lt;'],
  '>': ['&gt;'],
  '"': ['&quot;'],
  "'": ['&apos;'],
};

/** A regular expression cannot be of any length, so a long value is matched piece by piece. */
const PIECE = 200;

/** A character as URLs, JSON or HTML may write it. Encoders differ in which characters they escape. */
function characterPattern(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const point = character.codePointAt(0) ?? 0;
  const bytes = Buffer.from(character).toString('hex');
  const units = character.split('').map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const escaped = [bytes.replace(/../g, '%25$&'), bytes.replace(/../g, '%$&'), units.join(''), `\\${character}`];
  const literal = [...escaped, ...(NAMED_ESCAPES[character] ?? []), character].map((form) => RegExp.escape(form));
  return `(?:&#0*${point};|&#x0*${point.toString(16)};|${literal.join('|')})`;
}

/** The characters that a value fixes in the Base64 of any longer text, at each of the three alignments. */
function base64Forms(bytes: Buffer, encoding: 'base64' | 'base64url'): string[] {
  return [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString(encoding)
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
}

function pieces(text: string): string[][] {
  const characters = [...text];
  const count = Math.max(1, Math.floor(characters.length / PIECE));
  return Array.from({ length: count }, (_, index) =>
    characters.slice(index * PIECE, index === count - 1 ? undefined : (index + 1) * PIECE),
  );
}

/** The source of a regular expression that matches a value, plain or encoded. */
export function valuePattern(value: string): string {
  const bytes = Buffer.from(value);
  const forms = new Set([
    value,
    bytes.toString('hex'),
    bytes.toString('base64'),
    ...base64Forms(bytes, 'base64'),
    ...base64Forms(bytes, 'base64url'),
  ]);
  return [...forms]
    .flatMap(pieces)
    .map((piece) => piece.map(characterPattern).join(''))
    .join('|');
}
