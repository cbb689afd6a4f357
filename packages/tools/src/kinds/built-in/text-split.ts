import { finalFailure, limits, Yielder } from '@bridle/flow';
import { invalidArguments } from '../../failures.ts';
import type { BuiltIn } from './built-in.ts';
import { splitBySize } from './text/split-by-size.ts';

const DEFAULT_SIZE = 1000;

/** The text between separators. A line break in the separator matches LF and CRLF alike. */
function separate(text: string, separator: string): string[] {
  const lines = separator.split(/\r?\n/);
  const pattern = lines.length > 1 ? new RegExp(lines.map(RegExp.escape).join('\\r?\\n')) : separator;
  const parts = text.split(pattern, limits.textPieces + 2);
  // A line break ends the last line; it does not begin another.
  if (text === '' || (separator.endsWith('\n') && parts.at(-1) === '')) parts.pop();
  return parts;
}

function* piecesOf(text: string, separator: string | undefined, size: number, overlap: number): Iterable<string> {
  if (separator === undefined) return yield* splitBySize(text, size, overlap);
  for (const part of separate(text, separator)) {
    if (part.length <= size) yield part;
    else yield* splitBySize(part, size, overlap);
  }
}

async function collect(pieces: Iterable<string>): Promise<string[]> {
  const yielder = new Yielder();
  const collected: string[] = [];
  let characters = 0;
  for (const piece of pieces) {
    characters += piece.length;
    if (collected.push(piece) > limits.textPieces || characters > limits.valueCharacters) {
      throw finalFailure(
        'too_large',
        `The result would pass the limit of ${limits.textPieces} pieces or ${limits.valueCharacters} characters. Ask for larger pieces or less overlap.`,
      );
    }
    if (yielder.isDue) await yielder.yield();
  }
  return collected;
}

export const textSplit: BuiltIn<'text_split'> = ({ text, separator, ...options }) => {
  const size = options.size ?? (separator === undefined ? DEFAULT_SIZE : Infinity);
  const { overlap } = options;
  if (overlap >= size) throw invalidArguments(`overlap (${overlap}) must be less than size (${size}).`);
  if (overlap > 0 && size === Infinity) throw invalidArguments('With a separator, overlap needs a size as well.');
  return () => collect(piecesOf(text.replace(/^\uFEFF/, ''), separator, size, overlap));
};
