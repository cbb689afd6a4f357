/** A file's text may hold control codes. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) console.log(lines.map(printable).join('\n'));
}

/** One line for a script, and indented for a person. JSON escapes only some control codes by itself. */
export function printJson(value: unknown): void {
  const text = JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined);
  console.log(text.replace(/[\u007f-\u009f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`));
}

/** A line for a person, on stderr. */
export function tell(text: string): void {
  console.error(`bridle: ${printable(text)}`);
}
