/** A file's text may hold control codes. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
