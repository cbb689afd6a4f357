import type { JsonObject } from '@bridle/flow';
import { isSwagger, listOf, objectOf, textOf } from './document.ts';

/** A path, and not a host that lacks its scheme or a variable that stands for one. */
const relative = /^(?:$|[./]|[\w-]+(?:\/|$))/;

/** A document in which a host that is left out is that of its own address, as both specifications have it. */
export function servedFrom(document: JsonObject, address: string): JsonObject {
  const base = new URL(address);
  if (isSwagger(document))
    return document.host ? document : { schemes: [base.protocol.slice(0, -1)], ...document, host: base.host };
  const listed = listOf(document.servers).map(objectOf);
  const servers = (listed.length > 0 ? listed : [{ url: '/' }]).map((server) => {
    const url = textOf(server.url).trim() || '/';
    const resolved = relative.test(url) && URL.parse(url, base)?.href.replace(/%7B|%7D/g, decodeURIComponent);
    return resolved ? { ...server, url: resolved } : server;
  });
  return { ...document, servers };
}
