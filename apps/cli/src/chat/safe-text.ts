/**
 * Text without control codes, other than line feeds and tabs. Each character is judged alone, so a sequence that is
 * split across chunks loses its introducer like any other.
 */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** One line in which controls, direction overrides and all else that is invisible read like `<U+202E>`. */
export function spelledOut(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, (character) => {
    return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}

/** Text as one line of a report, cut short if it is long. */
export function oneLine(text: string, longest = 600): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return spelledOut(line.length > longest ? `${line.slice(0, longest).toWellFormed()}…` : line);
}
