import { megabyte, sandboxLimits } from './limits.ts';

/** What a frame on the pipe between the server and a worker carries. */
export const frameKinds = {
  /** To the worker: a job, or the reply to a request. */
  input: 0,
  /** The worker is clean and waits for a job. */
  ready: 1,
  printed: 2,
  request: 3,
  outcome: 4,
  /** The interpreter cannot go on. Carries the reason, as text. */
  crash: 5,
  /** To the worker, before a call that imports packages. */
  packages: 6,
} as const;

/** A frame opens with its payload's length in four bytes, and its kind in one. */
export const headerBytes = 5;

/** The longest payload that a worker may send. */
export const payloadBytes = sandboxLimits.resultBytes + sandboxLimits.passedBytes + megabyte;

/** The bytes that open a frame. */
export function frameHeader(kind: number, length: number): Buffer {
  const header = Buffer.alloc(headerBytes);
  header.writeUInt32LE(length);
  header.writeUInt8(kind, 4);
  return header;
}
