import { readSync, writeSync } from 'node:fs';
import { frameHeader, frameKinds, headerBytes } from '../frames.ts';

const descriptor = 3;

/** Fills the bytes from the server's pipe. The process ends when the server has gone. */
function fill(bytes: Buffer): Buffer {
  for (let filled = 0; filled < bytes.length; ) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, null);
    if (count === 0) process.exit(0);
    filled += count;
  }
  return bytes;
}

/** Blocks until the server sends a frame, and gives it. */
export function receive(): { kind: number; payload: Buffer } {
  const header = fill(Buffer.alloc(headerBytes));
  return { kind: header.readUInt8(4), payload: fill(Buffer.allocUnsafeSlow(header.readUInt32LE())) };
}

/** Blocks until the frame is written. */
export function send(kind: number, payload: Uint8Array = Buffer.alloc(0)): void {
  const header = frameHeader(kind, payload.length);
  // One write wakes the server once, which is worth a small copy.
  for (const part of payload.length < 65_536 ? [Buffer.concat([header, payload])] : [header, payload]) {
    for (let written = 0; written < part.length; ) written += writeSync(descriptor, part, written);
  }
}

/** Tells the server why the interpreter cannot go on, and ends the process. */
export function crash(reason: string): never {
  send(frameKinds.crash, Buffer.from(reason));
  process.exit(1);
}
