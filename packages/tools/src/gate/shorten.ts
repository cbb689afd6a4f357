import { hash } from 'node:crypto';

const RECORDED_CHARACTERS = 20_000;

/** Cuts text that is recorded only to be looked at. Its digest keeps two such texts apart, for a replay. */
export function shorten(text: string): string {
  if (text.length <= RECORDED_CHARACTERS) return text;
  const kept = text.slice(0, RECORDED_CHARACTERS - 100).toWellFormed();
  return `${kept}… (${text.length} characters, digest ${hash('sha256', text).slice(0, 16)})`;
}
