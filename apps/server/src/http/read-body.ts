import type { IncomingMessage } from 'node:http';
import { BridleError, limits } from '@bridle/flow';

const utf8 = new TextDecoder('utf-8', { fatal: true });

function tooLarge(): BridleError {
  return new BridleError('body_too_large', `The body is larger than the limit of ${limits.bodyBytes / 2 ** 20} MiB.`);
}

/** Reads from Node's own stream, which costs far less than a web stream, and stops at the limit. */
export function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  const { 'content-length': length, 'content-encoding': encoding = 'identity' } = incoming.headers;
  if (Number(length) > limits.bodyBytes) throw tooLarge();
  if (encoding !== 'identity')
    throw new BridleError('unsupported_body', `Send the body without ${encoding} compression.`);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limits.bodyBytes) chunks.push(chunk);
      else reject(tooLarge());
    });
    incoming.on('end', () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)));
    incoming.on('error', () => reject(new BridleError('invalid_body', 'The body was cut short.')));
  });
}

export function decodeBody(bytes: Buffer, contentType: string = ''): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  try {
    return (charset ? new TextDecoder(charset, { fatal: true }) : utf8).decode(bytes);
  } catch {
    const detail = `The body is not ${charset ?? 'UTF-8'} text. Send UTF-8, or name its charset in Content-Type.`;
    throw new BridleError('invalid_body', detail);
  }
}
