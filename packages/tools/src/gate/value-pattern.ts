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

/** No letter or digit comes before, except as the end of an escape. */
const WORD_START = String.raw`(?<=^|[^a-z\d]|%[\da-f]{2}|\\[nrt])`;
const WORD_END = String.raw`(?![a-z\d])`;

function spelled(text: string): string {
  return [...text].map(characterPattern).join('');
}

/** Matches a value that stands by itself, in its own case. */
export function wordPattern(value: string): string {
  return `${WORD_START}(?-i:${spelled(value)})${WORD_END}`;
}

/** Matches a value after its name, as a URL has it: `customer_id=42`, `customers/42`. */
export function labelledPattern(label: string, value: string): string {
  const stem = RegExp.escape(label.replace(/(?<=.)[_-]?id$/i, ''));
  return `(?<=${WORD_START}${stem}(?:s|[_-]?id)?(?:[=/]|%3D|%2F))${spelled(value)}${WORD_END}`;
}

/** Matches a value, plain or encoded. With `isWord`, its plain form only by itself. */
export function valuePattern(value: string, isWord: boolean): string {
  const bytes = Buffer.from(value);
  const forms = new Set([
    ...(isWord ? [] : [value]),
    bytes.toString('hex'),
    bytes.toString('base64'),
    ...base64Forms(bytes, 'base64'),
    ...base64Forms(bytes, 'base64url'),
  ]);
  const patterns = [...forms].flatMap(pieces).map((piece) => spelled(piece.join('')));
  return [...patterns, ...(isWord ? [wordPattern(value)] : [])].join('|');
}
