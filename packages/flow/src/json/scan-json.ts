/** What one pass over a JSON text finds. It does not check the text: `JSON.parse` does. */
export interface JsonScan {
  depth: number;
  /** Where each number starts and ends that may be too large for a `number`: two offsets apiece. */
  largeNumbers: number[];
}

const code = (character: string): number => character.charCodeAt(0);
const QUOTE = code('"');
const BACKSLASH = code('\\');
const MINUS = code('-');
const PLUS = code('+');
const POINT = code('.');
const ZERO = code('0');
const NINE = code('9');
/** With this bit set, E is e, and [ and ] are { and }. */
const CASE_BIT = 0x20;
const EXPONENT = code('e');
const OPENING = code('{');
const CLOSING = code('}');

/** No number with fewer digits before its point, and no exponent, is above `Number.MAX_SAFE_INTEGER`. */
const UNSAFE_DIGITS = 16;

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

function endOfDigits(text: string, start: number): number {
  let end = start;
  while (end < text.length && text.charCodeAt(end) >= ZERO && text.charCodeAt(end) <= NINE) end++;
  return end;
}

/** Gives where the number ends, and notes it if it is large. */
function scanNumber(text: string, start: number, largeNumbers: number[]): number {
  const firstDigit = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let end = endOfDigits(text, firstDigit);
  let mayBeLarge = end - firstDigit >= UNSAFE_DIGITS;
  for (; end < text.length; end = endOfDigits(text, end + 1)) {
    const next = text.charCodeAt(end);
    if ((next | CASE_BIT) === EXPONENT) mayBeLarge ||= text.charCodeAt(end + 1) !== MINUS;
    else if (next !== POINT && next !== PLUS && next !== MINUS) break;
  }
  if (mayBeLarge) largeNumbers.push(start, end);
  return end;
}

export function scanJson(text: string): JsonScan {
  const largeNumbers: number[] = [];
  let depth = 0;
  let level = 0;
  for (let at = 0; at < text.length; ) {
    const character = text.charCodeAt(at);
    if (character === QUOTE) at = endOfString(text, at);
    else if (character === MINUS || (character >= ZERO && character <= NINE)) at = scanNumber(text, at, largeNumbers);
    else {
      if ((character | CASE_BIT) === OPENING) depth = Math.max(depth, ++level);
      else if ((character | CASE_BIT) === CLOSING) level--;
      at++;
    }
  }
  return { depth, largeNumbers };
}
