const RECORDED_CHARACTERS = 20_000;

/** Cuts text that is recorded only to be looked at. */
export function shorten(text: string): string {
  if (text.length <= RECORDED_CHARACTERS) return text;
  return `${text.slice(0, RECORDED_CHARACTERS).toWellFormed()}… (${text.length} characters)`;
}
