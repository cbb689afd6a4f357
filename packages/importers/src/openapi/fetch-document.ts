import { isUtf8 } from 'node:buffer';
import { STATUS_CODES } from 'node:http';
import type { Egress, EgressReply } from '@bridle/egress';
import { limits, toBridleError } from '@bridle/flow';
import { parseTarget } from '@bridle/tools/http';
import { invalid } from './document.ts';

const UPLOAD = 'Download the document yourself, and upload it.';
/** An import sends the document back, beside the operation's name and the address. */
const ROOM_FOR_THE_REST = 16_384;

function tooLarge(): Error {
  return invalid(`The document is over ${limits.bodyBytes / 2 ** 20} MB. Upload a part with the operations you need.`);
}

async function download(egress: Egress, address: string): Promise<EgressReply> {
  const signal = AbortSignal.timeout(limits.openApiSeconds * 1000);
  try {
    const { url, headers } = parseTarget(address);
    const accept = 'application/json, application/yaml, */*;q=0.5';
    const request = { method: 'GET', url, headers: { accept, ...headers }, signal, maxBytes: limits.bodyBytes };
    return await egress.request(request);
  } catch (thrown) {
    const { code, message } = toBridleError(thrown);
    if (code === 'reply_too_large') throw tooLarge();
    throw invalid(signal.aborted ? `The document did not arrive within ${limits.openApiSeconds} seconds.` : message);
  }
}

/** The text at an address, and where it came from after redirects, less the query, which may hold a key. */
export async function fetchDocument(egress: Egress, address: string): Promise<{ openapi: string; url: string }> {
  if (!/^https?:\/\//i.test(address)) throw invalid('An address starts with https:// or http://.');
  const { status, body, url } = await download(egress, address);
  const answered = `${url.origin} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 401 || status === 403) throw invalid(`${answered}, so it needs a sign-in. ${UPLOAD}`);
  if (status >= 300) throw invalid(`${answered}. Check the address.`);
  if (!isUtf8(body)) throw invalid('The document is not UTF-8 text.');
  const openapi = new TextDecoder().decode(body);
  if (openapi.trimStart().startsWith('<'))
    throw invalid(
      'This address gives a web page. Use that of the document itself, which often ends in .json or .yaml.',
    );
  if (Buffer.byteLength(JSON.stringify(openapi)) > limits.bodyBytes - ROOM_FOR_THE_REST) throw tooLarge();
  return { openapi, url: url.origin + url.pathname };
}
