import type { Json } from '@bridle/flow';
import { credentialShapes } from '@bridle/flow/credentials';
import { textOf } from './document.ts';

/** A document's description, within a length and without any key that it quotes as an example. */
export function prose(value: Json | undefined, length: number): string {
  const text = credentialShapes.reduce((rest, [pattern]) => rest.replace(pattern, '…'), textOf(value).trim());
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

/** The same, with a note if any of it is lost. `of` names what it describes. */
export function notedProse(value: Json | undefined, length: number, of: string, notes: Set<string>): string {
  const [whole, kept] = [prose(value, Infinity), prose(value, length)];
  if (whole !== textOf(value).trim()) notes.add(`What looks like a key is left out of the description of ${of}.`);
  if (kept !== whole) notes.add(`The description of ${of} is cut to ${length} characters.`);
  return kept;
}
