export { charsetOf, declaredEncoding, isXmlType, mediaTypeOf } from '@bridle/documents/encoding';

export function isJsonType(mediaType: string): boolean {
  return /[/+]json$/.test(mediaType);
}

export function isJsonLinesType(mediaType: string): boolean {
  return /[/+](x-)?(nd-?json|ldjson|jsonl|json-?lines|json-seq|stream\+json)$/.test(mediaType);
}

export function isFormType(mediaType: string): boolean {
  return mediaType === 'application/x-www-form-urlencoded';
}

/** The type of a text that begins as JSON or XML does, and as no form does. */
export function formatOf(text: string): string | undefined {
  if (/^\s*(\{\s*["}]|\[\s*(["{[]|\]\s*$|-?\d[^=]*$))/.test(text)) return 'application/json';
  return /^\s*<[?!\w]/.test(text) ? 'application/xml' : undefined;
}
