import { finalFailure } from '../error.ts';
import { isJsonObject, type Json } from '../json/json.ts';

const SHOWN_CHARACTERS = 40;
/** Looser than `markerPattern`, since a filter may have changed a marker's case or cut its end off. */
const anyMarker = /\[redacted:([^\]]{0,200})/i;

/** A value in a few words, for a message. */
export function describeValue(value: Json | undefined): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return 'a list';
  if (isJsonObject(value)) return 'an object';
  const text = String(value);
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).toWellFormed()}…` : text;
  return typeof value === 'string' ? JSON.stringify(shown) : shown;
}

/** Whether a value is, or is a text that holds, what stands in for a masked value. */
export function isMasked(value: unknown): value is string {
  return typeof value === 'string' && value.includes('[') && anyMarker.test(value);
}

/** Comparing or reckoning with a marker would give an answer that is not about the real value. */
export function assertUnmasked(value: unknown): void {
  if (!isMasked(value)) return;
  const name = anyMarker.exec(value)?.[1] ?? '';
  const field = /^customer\.([^,]+)/i.exec(name)?.[1];
  const remedy = field ? `Mark the field "${field}" as visible under Customers` : 'A secret is always masked';
  const detail = `A value in which ${name} is masked cannot be compared or reckoned with. ${remedy}`;
  throw finalFailure('masked_value', detail);
}

/** What to do about a value that should have been a number. */
export function remedyFor(value: Json | undefined): string {
  if (value === null || value === undefined) return 'Give it a "| default: …", or test it first with "!= nil"';
  if (Array.isArray(value)) return 'To count its items, use size';
  if (typeof value !== 'string' || !/\d/.test(value)) return 'Test for such a value first';
  return 'If it is a number, say whose way of writing it is, as in parse_number: "en" or parse_number: "de"';
}
