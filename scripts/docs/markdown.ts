export function code(text: string): string {
  return `\`${text}\``;
}

/** Blocks with a blank line between them. Empty ones are left out. */
export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A table without its empty columns, or nothing if there are no rows. */
export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const line = (cells: string[]): string => {
    const filled = cells.filter((_, column) => rows.some((row) => row[column]));
    return `| ${filled.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  };
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

/** The anchor that GitHub gives a heading. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}

/** A line of links to these headings of the same page. */
export function contents(headings: string[]): string {
  return headings.map((heading) => `[${heading}](#${anchorOf(heading)})`).join(' · ');
}
