import { finalFailure, limits, type RunError, toBridleError } from '@bridle/flow';
import { inThreads, type TaskOptions } from '@bridle/threads';
import type * as worker from './documents.worker.ts';

const run = inThreads<typeof worker>(new URL('./documents.worker.ts', import.meta.url));

type ResultOf<Name extends keyof typeof worker> = Exclude<Awaited<ReturnType<(typeof worker)[Name]>>, RunError>;

const hasFailed = (outcome: object): outcome is RunError => 'code' in outcome;

/** The bytes, or a copy if they share their buffer and so cannot move to a thread. */
export function inOwnBuffer(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.length === bytes.buffer.byteLength ? (bytes as Uint8Array<ArrayBuffer>) : new Uint8Array(bytes);
}

function explain(error: unknown): unknown {
  const { name, code } = error as NodeJS.ErrnoException;
  if (name === 'TimeoutError') {
    const detail = `The file took longer than the limit of ${limits.documentSeconds} seconds. Split it, or choose some pages.`;
    return finalFailure('too_slow', detail);
  }
  if (code !== 'ERR_WORKER_OUT_OF_MEMORY') return toBridleError(error);
  return finalFailure('too_large', 'The file needs more memory than the limit for one document. Split it.');
}

/** Runs an export of the worker under the limits of a document. */
export async function runTask<Name extends keyof typeof worker>(
  name: Name,
  input: Parameters<(typeof worker)[Name]>[0],
  { owner, signal }: TaskOptions,
  transfer: ArrayBuffer[] = [],
): Promise<ResultOf<Name>> {
  const options = { owner, signal, transfer, milliseconds: limits.documentSeconds * 1000 };
  const outcome: object = await run(name, input, options).catch((error: unknown) => {
    throw signal?.aborted ? error : explain(error);
  });
  if (hasFailed(outcome)) throw finalFailure(outcome.code, outcome.detail);
  return outcome as ResultOf<Name>;
}
