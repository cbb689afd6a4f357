import type { IncomingMessage } from 'node:http';
import type { Capacity } from '@bridle/engine';
import { BridleError, limits } from '@bridle/flow';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A body this small costs no more than its connection does. It is never refused, so nobody can block a sign-in. */
const SMALL_BYTES = 16 * 1024;

function tooLarge(mostBytes: number): BridleError {
  const limit = mostBytes < 2 ** 20 ? `${mostBytes / 2 ** 10} KiB` : `${mostBytes / 2 ** 20} MiB`;
  return new BridleError('body_too_large', `The body is larger than the limit of ${limit}.`);
}

/** Reads from Node's own stream, which costs far less than a web stream. `admit` hears each size, and throws to stop. */
function readBytes(incoming: IncomingMessage, admit: (size: number) => void): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const onData = (chunk: Buffer): void => {
      try {
        size += chunk.length;
        admit(size);
        chunks.push(chunk);
      } catch (error) {
        incoming.off('data', onData);
        chunks.length = 0;
        reject(error);
      }
    };
    const onCut = (): void => reject(new BridleError('invalid_body', 'The body was cut short.'));
    if (incoming.destroyed) onCut();
    incoming.on('data', onData).on('error', onCut);
    // Emptied, since the listeners last as long as the request does.
    incoming.on('end', () => resolve(chunks.length === 1 ? (chunks.pop() as Buffer) : Buffer.concat(chunks.splice(0))));
  });
}

/** Reads a body, which counts against its owner's room until `use` is done. A declared length is refused unread. */
export async function withBody<Result>(
  incoming: IncomingMessage,
  room: Capacity,
  owner: string,
  use: (bytes: Buffer) => Result | Promise<Result>,
  mostBytes: number = limits.bodyBytes,
): Promise<Result> {
  const { 'content-length': length = 0, 'content-encoding': encoding = 'identity' } = incoming.headers;
  if (encoding !== 'identity')
    throw new BridleError('unsupported_body', `Send the body without ${encoding} compression.`);
  let held = 0;
  const admit = (size: number): void => {
    if (size <= SMALL_BYTES || size <= held) return;
    if (size > mostBytes) throw tooLarge(mostBytes);
    room.assertRoom(owner, size - held);
    room.add(owner, size - held);
    held = size;
  };
  try {
    admit(Number(length));
    const result = use(await readBytes(incoming, admit));
    return held > 0 ? await result : result;
  } finally {
    if (held > 0) room.add(owner, -held);
  }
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
