import { asText, isContainer, type Json } from '../json/json.ts';
import { markerPattern } from '../tools/markers.ts';
import { refuseFileAsText } from './file-text.ts';
import { type Filter, standardFilter } from './filter.ts';
import { assertFits } from './sizes.ts';
import type { TemplateContext } from './template-context.ts';

const searching = 'replace replace_first replace_last remove remove_first remove_last split'.split(' ');
const encoding = 'escape escape_once xml_escape url_encode url_decode cgi_escape uri_escape'.split(' ');
const disguising = ['base64_encode', 'sha256', 'hmac_sha256'];
const others = `append prepend strip lstrip rstrip upcase downcase capitalize strip_newlines normalize_whitespace squish
  truncate truncatewords slugify strip_html newline_to_br base64_encode base64_decode sha256 hmac_sha256`.split(/\s+/);

/** A part of a text that ends inside no entity, percent escape or surrogate pair. */
const encodedPart = /.{1,65536}[\w%#;\udc00-\udfff]*/gs;
const LONGEST_QUICK_SEARCH = 32;
/** What a filter that takes a text apart is taken to need for each piece: its quotes and its comma. */
const PIECE_CHARACTERS = 4;

/** Searching for a long text can cost the product of the two lengths, and cannot be stopped. This tries it step by step. */
export function limitSearch(context: TemplateContext, text: string, sought: string): void {
  if (sought.length <= LONGEST_QUICK_SEARCH) return;
  const opening = sought.slice(0, LONGEST_QUICK_SEARCH);
  for (let at = text.indexOf(opening); at >= 0; ) {
    context.checkTime();
    at = text.indexOf(opening, at + (text.startsWith(sought, at) ? sought.length : 1));
  }
}

/** The marker that this filter would disguise. Its digest is the same for every customer, and would pass for data. */
function disguisedMarker(name: string, text: string): string | undefined {
  const [marker] = markerPattern.exec(text) ?? [];
  return name !== 'base64_encode' || marker === text ? marker : undefined;
}

/** Liquid would write an object as `[object Object]`. */
function onText(name: string): Filter {
  const standard = standardFilter(name);
  const isSearch = searching.includes(name);
  const disguises = disguising.includes(name);
  const asJsonText = (value: Json): Json => (isContainer(value) ? asText(value) : value);
  return function (value, ...rest) {
    for (const each of [value, ...rest]) refuseFileAsText(each);
    const [text, parts] = [asJsonText(value), rest.map(asJsonText)];
    const marker = disguises && disguisedMarker(name, asText(text));
    if (marker) return marker;
    if (isSearch) limitSearch(this.context, asText(text), asText(parts[0]));
    if (name === 'slugify' || (isSearch && asText(parts[0]) === '')) assertFits(asText(text).length * PIECE_CHARACTERS);
    return standard.call(this, text, ...parts);
  };
}

/** Encodes part by part, since a text of nothing but `<` takes seconds and many times its size. */
function inParts(name: string): Filter {
  const standard = standardFilter(name);
  return function (value) {
    refuseFileAsText(value);
    let encoded = '';
    for (const [part] of asText(value).matchAll(encodedPart)) {
      encoded += standard.call(this, part);
      assertFits(encoded.length);
      this.context.checkTime();
    }
    return encoded;
  };
}

const split = onText('split');

/** Liquid's filters of text, which here read a list or an object as its JSON. */
export const textFilters: Record<string, Filter> = {
  ...Object.fromEntries([...searching, ...others].map((name) => [name, onText(name)])),
  ...Object.fromEntries(encoding.map((name) => [name, inParts(name)])),
  split(value, separator = null) {
    // Liquid's search for the space at the end takes the square of the length of one in the middle.
    const text = separator === ' ' ? asText(value).replace(/[ \t\n\v\f\r]{2,}/g, ' ') : value;
    const pieces = split.call(this, text, separator) as string[];
    this.context.memoryLimit.use(pieces.length * PIECE_CHARACTERS);
    return pieces;
  },
};
