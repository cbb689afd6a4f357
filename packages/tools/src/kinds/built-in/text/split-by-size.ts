import { finalFailure } from '@bridle/flow';
import { forcedBreak, isSpaceAt, naturalBreak } from './breaks.ts';
import { ceilBoundary, floorBoundary, LONGEST_GRAPHEME } from './graphemes.ts';

type Piece = [start: number, end: number];

function skipSpace(text: string, from: number): number {
  let index = from;
  while (isSpaceAt(text, index)) index++;
  // A space that carries an accent is part of that character.
  return floorBoundary(text, from, index);
}

function trimmedEnd(text: string, [start, end]: Piece): number {
  let index = end;
  while (index > start && isSpaceAt(text, index - 1)) index--;
  return index === end ? end : ceilBoundary(text, start, index);
}

/** Where the next piece begins: at the earliest word of this one that `overlap` reaches. */
function overlapStart(text: string, [start, end]: Piece, overlap: number): number {
  const earliest = Math.max(start + 1, end - overlap);
  for (let index = earliest - 1; index < end; index++) {
    if (!isSpaceAt(text, index)) continue;
    const word = skipSpace(text, floorBoundary(text, start, index));
    if (word >= earliest) return word;
  }
  // No word begins there. Part of one is repeated only if the piece has no spaces, or its script has none.
  const isSpaced = text.charCodeAt(end - 1) < 0xe00 && /\s/.test(text.slice(start, end + 1));
  return isSpaced ? end : ceilBoundary(text, start, earliest);
}

/** A character of several code units is still one character, so it fits any size. */
function loneCharacter(text: string, start: number): Piece {
  const end = ceilBoundary(text, start, start + 1);
  if (end - start <= LONGEST_GRAPHEME) return [start, end];
  throw finalFailure('invalid_text', `The character at position ${start} has too many marks to fit in one piece.`);
}

/** The piece whose new text begins at `fresh`. It gives up its overlap rather than cut a word. */
function nextPiece(text: string, repeatFrom: number, fresh: number, size: number): Piece {
  const piece = (start: number, findBreak: typeof naturalBreak): Piece | undefined => {
    const end = findBreak(text, { start, fresh, limit: start + size });
    return end === undefined ? undefined : [start, end];
  };
  const mayDropOverlap = repeatFrom < fresh && isSpaceAt(text, fresh - 1);
  return (
    piece(repeatFrom, naturalBreak) ??
    (mayDropOverlap ? piece(fresh, naturalBreak) : undefined) ??
    piece(repeatFrom, forcedBreak) ??
    piece(fresh, forcedBreak) ??
    loneCharacter(text, fresh)
  );
}

/** Cuts text into pieces of at most `size`. Only the white space at a cut is dropped. */
export function* splitBySize(text: string, size: number, overlap: number): Iterable<string> {
  let fresh = skipSpace(text, 0);
  let repeatFrom = fresh;
  while (fresh < text.length) {
    const [start, cut] = nextPiece(text, repeatFrom, fresh, size);
    const end = trimmedEnd(text, [start, cut]);
    yield text.slice(start, end);
    fresh = skipSpace(text, cut);
    const repeated = overlap > 0 ? overlapStart(text, [start, end], overlap) : end;
    repeatFrom = repeated < end ? repeated : fresh;
  }
}
