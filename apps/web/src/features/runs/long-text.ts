import type { Json } from '@bridle/flow';

const CHUNK_CHARACTERS = 12_000;
const COMPACTED_CHARACTERS = 200_000;
const SHORT_LINE = 46;
const innermost = /[{[]\n[^{}[\]]{1,160}\n *[}\]]/g;
/** Characters that show as nothing or reorder their neighbours. The two joiners belong to ordinary writing. */
const invisible = /(?![\u200c\u200d])\p{Cf}/gu;

function onOneLine(block: string, offset: number, text: string): string {
  const line = block.replace(/\n */g, ' ');
  const column = offset - text.lastIndexOf('\n', offset);
  return column + line.length <= SHORT_LINE ? line : block;
}

function escaped(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Indented JSON with short lists and objects on one line (in its opening, if it is very long), and no character that a reader could miss. */
export function prettyJson(value: Json): string {
  const text = JSON.stringify(value, null, 2);
  const compacted = text.slice(0, COMPACTED_CHARACTERS).replace(innermost, onOneLine);
  return (compacted + text.slice(COMPACTED_CHARACTERS)).replace(invisible, escaped);
}

/** Cuts text into pieces that can be laid out one at a time, at the ends of lines where there are any. */
export function chunksOf(text: string, size = CHUNK_CHARACTERS): string[] {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    let chunk = text.slice(start, start + size);
    if (start + size < text.length) {
      const lineEnd = chunk.lastIndexOf('\n') + 1;
      chunk = lineEnd > 0 ? chunk.slice(0, lineEnd) : chunk.replace(/[\ud800-\udbff]$/, '');
    }
    chunks.push(chunk);
    start += chunk.length;
  }
  return chunks;
}
