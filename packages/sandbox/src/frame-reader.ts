import { headerBytes, payloadBytes } from './frames.ts';

/** Cuts a stream's chunks into frames. The function it gives throws on an oversized frame, before gathering it. */
export function frameReader(onFrame: (kind: number, payload: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let held = 0;
  let needed = headerBytes;
  return (chunk) => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return;
    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (;;) {
      needed = headerBytes + (rest.length < headerBytes ? 0 : rest.readUInt32LE());
      if (needed > headerBytes + payloadBytes) throw new Error('a message is too long');
      if (rest.length < needed) break;
      onFrame(rest.readUInt8(4), rest.subarray(headerBytes, needed));
      rest = rest.subarray(needed);
    }
    chunks = rest.length > 0 ? [rest] : [];
    held = rest.length;
  };
}
