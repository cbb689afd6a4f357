import type { Json } from '@bridle/flow';
import { credentialShapes } from '@bridle/flow/credentials';
import { textOf } from './document.ts';

/** A document's description, within a length and without any key that it quotes as an example. */
export function prose(value: Json | undefined, length: number): string {
  const text = credentialShapes.reduce((rest, [pattern]) => rest.replace(pattern, '…'), textOf(value).trim());
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}
