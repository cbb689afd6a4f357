import { escapeText } from '../markdown.ts';
import { type Line, median } from './geometry.ts';
import { inReadingOrder } from './right-to-left.ts';

const bullet = /^[•◦▪■●○‣∙\uE000-\uF8FF]\s*/u;
const itemStart =
  /^([•◦▪■●○‣∙\uE000-\uF8FF☐☒]|[–*-] |\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)] |\[\d+\] |\p{Lu}[\p{L} ]{0,24}: )/u;
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。，]/u;

/** In ems. A shorter line was ended by its author. */
const SHORTEST_WRAPPED = 9;
const LONGEST_HEADING = 150;

/** Undoes a line break. A hyphen is dropped only inside a plain word, and not from a compound, an address or a code. */
export function joinLines(before: string, after: string): string {
  if (!before) return after;
  const ending = before.slice(-40);
  if (!/\S-$/.test(ending))
    return unspaced.test(ending.slice(-1)) && unspaced.test(after.charAt(0)) ? before + after : `${before} ${after}`;
  const isSyllable = /(^|[\s(“"„‘'])\p{L}+\p{Ll}-$/u.test(ending) && /^\p{Ll}+([\s,;:)’'”"!?]|\.(\s|$)|$)/u.test(after);
  // As in "in- and outside".
  if (/^(and|or|und|oder) /.test(after)) return `${before} ${after}`;
  return (isSyllable ? before.slice(0, -1) : before) + after;
}

function textOf({ spans }: Line): string {
  const ordered = inReadingOrder(spans);
  // A wide gap stays wider than a space, so that "2" and "150" do not read as one number.
  return ordered
    .map(({ text, left, right, size }, index) => {
      const last = ordered[index - 1];
      return (last ? (Math.max(left - last.right, last.left - right) > 1.5 * size ? '   ' : ' ') : '') + text;
    })
    .join('');
}

function isBold({ spans }: Line): boolean {
  return spans.every((span) => span.isBold);
}

/** Whether a line ended only because the next word had no room. */
function wraps(line: Line, next: Line, edge: number): boolean {
  const text = textOf(next);
  if (line.right - line.left < SHORTEST_WRAPPED * line.size || itemStart.test(text) || (isBold(line) && !isBold(next)))
    return false;
  const wordShare = unspaced.test(text.charAt(0)) ? 2 / text.length : (`${text} `.indexOf(' ') + 2) / text.length;
  const isFull = line.right + wordShare * (next.right - next.left) > edge;
  const runsOn = /^\p{Ll}+[ ,.]/u.test(text) && /[\p{Ll},-]$/u.test(textOf(line));
  return (
    runsOn ||
    (isFull &&
      (line.right - line.left > 20 * line.size || /^(\p{Ll}+[ ,]|\p{Lo})/u.test(text) || textOf(line).endsWith('-')))
  );
}

/** Lines of one column as Markdown. `edge` is where the column ends, and `bodySize` the size of ordinary text. */
export function toParagraphs(lines: Line[], edge: number, bodySize: number): string[] {
  const steps = lines.slice(1).map((line, index) => (line.y - (lines[index] as Line).y) / line.size);
  const usualStep = lines.length > 4 ? Math.min(2.4, Math.max(1.2, median(steps))) : 1.3;
  const paragraphs: { size: number; texts: string[] }[] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const texts = paragraphs.at(-1)?.texts ?? [];
    const isApart =
      !above || (steps[index - 1] as number) > 1.25 * usualStep || Math.abs(line.size - above.size) > 0.12 * line.size;
    const indent = above ? (line.left - above.left) / line.size : 0;
    const isIndented =
      indent > 0.8 &&
      indent < 4 &&
      /[.!?:]$/.test(texts.at(-1)?.slice(-1) ?? '') &&
      (lines[index + 1]?.left ?? Infinity) < line.left - 1;
    if (isApart || isIndented) paragraphs.push({ size: line.size, texts: [textOf(line)] });
    else if (wraps(above, line, edge)) texts.push(joinLines(texts.pop() ?? '', textOf(line)));
    else texts.push(textOf(line));
  }
  return paragraphs.map(({ size, texts }) => {
    const heading = texts.join(' ');
    const isHeading =
      size > (texts.length > 1 ? 1.3 : 1.15) * bodySize &&
      texts.length < 3 &&
      heading.length < LONGEST_HEADING &&
      /\p{L}{2}/u.test(heading);
    if (isHeading) return `${size > 1.5 * bodySize ? '#' : '##'} ${escapeText(heading)}`;
    return texts.map((text) => escapeText(text).replace(bullet, '- ')).join('\n');
  });
}
