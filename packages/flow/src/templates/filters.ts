import { asText, isJsonObject, type Json } from '../json/json.ts';
import { parseForeignJson } from '../json/parse-json.ts';
import { readPath } from '../json/paths.ts';
import { dateFilters } from './date-filters.ts';
import { encodeSegment } from './encodings.ts';
import { type Filter, standardFilter } from './filter.ts';
import { markdownToHtml } from './markdown.ts';
import { numberFilters } from './number-filters.ts';

const textFilters = `append prepend strip lstrip rstrip upcase downcase capitalize strip_newlines normalize_whitespace
  replace replace_first replace_last remove remove_first remove_last split truncate truncatewords slugify strip_html
  escape escape_once xml_escape newline_to_br url_encode url_decode cgi_escape uri_escape base64_encode base64_decode
  sha256 hmac_sha256`.split(/\s+/);

/** Liquid would write an object as `[object Object]`. */
function onText(name: string): Filter {
  const standard = standardFilter(name);
  const asJsonText = (value: Json): Json => (Array.isArray(value) || isJsonObject(value) ? asText(value) : value);
  return function (value, ...rest) {
    return standard.call(this, asJsonText(value), ...rest.map(asJsonText));
  };
}

/** The filters that Bridle adds to Liquid's, or mends. */
export const filters: Record<string, Filter> = {
  ...numberFilters,
  ...dateFilters,
  ...Object.fromEntries(textFilters.map((name) => [name, onText(name)])),
  flatten: (value) => (Array.isArray(value) ? (value as unknown[]).flat(Number.POSITIVE_INFINITY) : value),
  parse_json: (value) => (typeof value === 'string' ? parseForeignJson(value, 'The text') : value),
  markdown: (value) => markdownToHtml(asText(value)),
  path: (value) => asText(value).split('/').map(encodeSegment).join('/'),
  default: (value, fallback) => value ?? fallback,
  join(value, ...rest) {
    return standardFilter('join').call(this, Array.isArray(value) ? value.map(asText) : value, ...rest);
  },
  // Liquid compares objects and large integers by identity.
  uniq(value, field) {
    if (!Array.isArray(value)) return value;
    const keyOf = (item: Json): Json | undefined =>
      typeof field === 'string' ? readPath(item, field.split('.')) : item;
    return [...Map.groupBy(value, (item) => JSON.stringify(keyOf(item))).values()].map(([first]) => first);
  },
};
