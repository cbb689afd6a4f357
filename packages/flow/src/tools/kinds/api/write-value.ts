import { refusal } from '../../../error.ts';
import { asText, isContainer, isJsonObject, type Json } from '../../../json/json.ts';
import { encodeSegment, escapeHtml, percentEncode } from '../../../templates/encodings.ts';
import type { Slot, SlotEncoding } from './request-pattern.ts';

export type FormField = [name: string, value: string];

/** A list of plain values repeats its name. Anything deeper is named as in `items[0][price]`. */
export function formFields(name: string, value: Json): FormField[] {
  if (value === null) return [];
  if (Array.isArray(value)) {
    const isFlat = !value.some(isContainer);
    return value.flatMap((item, index) => formFields(isFlat ? name : `${name}[${index}]`, item));
  }
  if (!isJsonObject(value)) return [[name, asText(value)]];
  return Object.entries(value).flatMap(([key, item]) => formFields(`${name}[${key}]`, item));
}

function refuse(why: string): never {
  throw refusal('invalid_arguments', why);
}

function origin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  return refuse('It must be a scheme and a host, such as https://api.example.com.');
}

function segment(text: string): string {
  // Many servers and proxies decode %2F before they route, so a dot segment behind one is refused too.
  for (const piece of text.split(/[/\\]/)) encodeSegment(piece);
  return text === '' ? refuse("An empty value would leave out a part of the URL's path.") : percentEncode(text);
}

function term(text: string): string {
  if (/^[\p{L}\p{N}_+][\p{L}\p{N}_.@+-]*$/u.test(text) && !text.includes('--')) return text;
  return refuse('It stands inside a longer text, so it can hold only letters, digits and _ . @ + -');
}

const encoders: Record<SlotEncoding, (value: Json) => string> = {
  origin: (value) => origin(asText(value)),
  segment: (value) => segment(asText(value)),
  url: (value) => percentEncode(asText(value)),
  json: (value) => JSON.stringify(value),
  'json-string': (value) => JSON.stringify(asText(value)).slice(1, -1),
  xml: (value) => escapeHtml(asText(value)),
  cookie: (value) => (/[\s;,]/.test(asText(value)) ? refuse('A cookie cannot hold ; , or a space.') : asText(value)),
  term: (value) => term(asText(value)),
  user: (value) => (asText(value).includes(':') ? refuse('A user’s name cannot hold a colon.') : asText(value)),
};

/** A value as it is written into its slot. Undefined when that leaves nothing to write, as an empty list does. */
export function writeValue({ as, separator, pairs }: Omit<Slot, 'parameter'>, value: Json): string | undefined {
  if (pairs !== undefined) {
    return (
      formFields(pairs, value)
        .map((pair) => pair.map(percentEncode).join('='))
        .join('&') || undefined
    );
  }
  const encode = (item: Json): string => asText(as.reduce<Json>((inner, name) => encoders[name](inner), item));
  if (separator === undefined || !Array.isArray(value)) return encode(value);
  return value.length > 0 ? value.map(encode).join(separator) : undefined;
}
