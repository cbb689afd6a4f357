const PIECE_CHARACTERS = 1500;
const fenceLine = /^\s*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})(.*)/;
const definition = /^ {0,3}\[[^\]\n]{1,999}\]:/;

/**
 * Cuts Markdown between blocks, so that only the last piece of a growing answer is parsed again. A text that defines
 * a link or a footnote stays whole, since any block may use it.
 */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let fence = '';
  let isAfterBlank = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (!fence && definition.test(line)) return [text];
    if (!fence && isAfterBlank && piece.length >= PIECE_CHARACTERS && /^\S/.test(line)) {
      pieces.push(piece);
      piece = '';
    }
    piece += line;
    isAfterBlank = line.trim() === '';
    const [, marks = '', rest = ''] = fenceLine.exec(line) ?? [];
    if (!fence) fence = marks.startsWith('`') && rest.includes('`') ? '' : marks;
    else if (marks.startsWith(fence) && line.trim() === marks) fence = '';
  }
  return [...pieces, piece];
}

/** What to show of a piece that is still arriving. A long one grows in strides, since each costs a whole parse. */
export function inStrides(piece: string): string {
  if (piece.length < 4 * PIECE_CHARACTERS) return piece;
  const stride = 2 ** Math.floor(Math.log2(piece.length / 16));
  return piece.slice(0, piece.length - (piece.length % stride));
}
