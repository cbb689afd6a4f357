/// <reference path="./html-encoding-sniffer.d.ts" />
import sniffEncoding from 'html-encoding-sniffer';

/** Real pages put their `<meta charset>` later than the standard's 1024 bytes. */
const META_BYTES = 64 * 1024;

/** A `Content-Type` without its parameters, in lower case. */
export function mediaTypeOf(contentType = ''): string {
  return (contentType.split(/[;,]/, 1)[0] ?? '').trim().toLowerCase();
}

export function isJsonType(mediaType: string): boolean {
  return /[/+]json$/.test(mediaType);
}

/** The encoding that a reply declares by its byte order mark, its header or its markup; else UTF-8. */
export function declaredEncoding(bytes: Uint8Array, contentType = ''): string {
  const mediaType = mediaTypeOf(contentType);
  return sniffEncoding(bytes, {
    transportLayerEncodingLabel: /;\s*charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1],
    defaultEncoding: 'UTF-8',
    ...(/[/+]xml$/.test(mediaType) ? { xml: true } : { maxPrescanBytes: mediaType === 'text/html' ? META_BYTES : 0 }),
  });
}
