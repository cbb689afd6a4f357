import { refusal } from '../error.ts';

/**
 * Where a template's result lands.
 * - `value`: anywhere in JSON. A template that is exactly one `{{ }}` keeps its value's type.
 * - `text`: always a string.
 * - `url`: data is percent-encoded, unless the template is exactly one `{{ }}`.
 * - `html`: data is escaped.
 */
export type Encoding = 'value' | 'text' | 'url' | 'html';

/** Filters whose result is already fit for that place. */
export const encodedByFilter: Record<Encoding, readonly string[]> = {
  value: [],
  text: [],
  url: ['raw', 'path', 'url_encode', 'cgi_escape'],
  html: ['raw', 'markdown', 'escape', 'escape_once', 'xml_escape'],
};

const htmlEntities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => htmlEntities[character] ?? character);
}

/** One segment of a URL's path. No encoding protects `.` and `..`: URL parsers resolve `%2e` too. */
export function encodeSegment(text: string): string {
  if (text === '.' || text === '..') {
    throw refusal('invalid_url', `The value "${text}" would change the URL's path, so it cannot be part of one.`);
  }
  return encodeURIComponent(text.toWellFormed());
}

function encodeUrlPart(text: string, before: string): string {
  if (/[?#]/.test(before) || !before.endsWith('/')) return encodeURIComponent(text.toWellFormed());
  // With an empty id, /orders/{{ id }} would address every order.
  if (text === '') throw refusal('invalid_url', "An empty value would leave out a part of the URL's path.");
  return encodeSegment(text);
}

/** Encodes data for its place. `before` is what the template has written so far. */
export function encode(encoding: Encoding, text: string, before: string): string {
  if (encoding === 'url') return encodeUrlPart(text, before);
  return encoding === 'html' ? escapeHtml(text) : text;
}
