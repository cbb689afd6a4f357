import { refusal } from '../error.ts';
import { encodeAddressPart } from '../mail/address-part.ts';

/**
 * Where a template's result lands.
 * - `value`: anywhere in JSON. A template that is exactly one `{{ }}` keeps its value's type.
 * - `text`: always a string.
 * - `url`: data is percent-encoded, unless the template is exactly one `{{ }}`.
 * - `based-url`: the same, but for the variable that it begins with, which is the address that the rest is added to.
 * - `html`: data is escaped.
 * - `address`: data cannot add a recipient, unless the template is exactly one `{{ }}`.
 */
export type Encoding = 'value' | 'text' | 'url' | 'based-url' | 'html' | 'address';

/** Filters whose result is already encoded for that place. */
const urlFilters = ['path', 'url_encode', 'cgi_escape'];
const htmlFilters = ['markdown', 'escape', 'escape_once', 'xml_escape'];

const leadingVariable = /^\s*\{\{-?\s*vars(?:\.[\w-]+)+\s*-?\}\}/;

/** The encoding of a template in a flow that can read variables. These are its author's, so one may begin a URL. */
export function withVariableBase(encoding: Encoding, source: unknown): Encoding {
  return encoding === 'url' && typeof source === 'string' && leadingVariable.test(source) ? 'based-url' : encoding;
}

/** Why a URL cannot begin with data. */
export const encodedBase =
  'Data in a URL is percent-encoded, so it cannot be the start of one. For an address that you trust, write {{ base | raw }}/orders';

const htmlEntities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => htmlEntities[character] ?? character);
}

/** Text as it is written into a URL or a form. */
export function percentEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** Text without its percent escapes. It never fails, and a plus stays a plus. */
export function percentDecode(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') as string;
}

/** One segment of a URL's path. No encoding protects `.` and `..`: URL parsers resolve `%2e` too. */
export function encodeSegment(text: string): string {
  if (text === '.' || text === '..') {
    throw refusal('invalid_url', `The value "${text}" would change the URL's path, so it cannot be part of one.`);
  }
  return percentEncode(text);
}

function encodeUrlPart(text: string, before: string, isEncoded: boolean): string {
  if (before.trim() === '' && /^https?:\/\//i.test(text)) throw refusal('invalid_url', encodedBase);
  if (before.endsWith('/') && !/[?#]/.test(before)) {
    // With an empty id, /orders/{{ id }} would address every order.
    if (text === '') throw refusal('invalid_url', "An empty value would leave out a part of the URL's path.");
    encodeSegment(text);
  }
  return isEncoded ? text : percentEncode(text);
}

/** Encodes data that `filter` made for its place, between what the template has written and the rest of its source. */
export function encode(
  encoding: Encoding,
  text: string,
  before: string,
  filter: string = '',
  after: string = '',
): string {
  if (filter === 'raw') return text;
  if (encoding === 'based-url' && before.trim() === '')
    return text.trim().replace(/\/$/, after.startsWith('/') ? '' : '/');
  if (encoding === 'url' || encoding === 'based-url') return encodeUrlPart(text, before, urlFilters.includes(filter));
  if (encoding === 'address') return encodeAddressPart(text, before, after);
  return encoding === 'html' && !htmlFilters.includes(filter) ? escapeHtml(text) : text;
}
