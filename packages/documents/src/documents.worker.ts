import { BridleError, type RunError, toBridleError } from '@bridle/flow';
import { moved } from '@bridle/threads';
import type { DocumentSource, ReadOptions } from './options.ts';
import type { WriteTask } from './write/write-bytes.ts';

/** A thrown error would lose its code on the way to the main thread, so it is returned. */
type Outcome = Promise<Uint8Array<ArrayBuffer> | RunError>;

async function outcomeOf(work: Promise<Uint8Array<ArrayBuffer>>, otherwise: (cause: string) => RunError): Outcome {
  try {
    return await moved(await work);
  } catch (error) {
    return error instanceof BridleError ? error.toJSON() : otherwise(toBridleError(error).message.slice(0, 200));
  }
}

export async function read({ source, options }: { source: DocumentSource; options: ReadOptions }): Outcome {
  const { readPieces } = await import('./read-pieces.ts');
  return outcomeOf(readPieces(source, options), (cause) => ({
    code: 'damaged_file',
    detail: `The file could not be read (${cause}). Save or send it again.`,
  }));
}

export async function write(task: WriteTask): Outcome {
  const { writeBytes } = await import('./write/write-bytes.ts');
  return outcomeOf(writeBytes(task), (cause) => ({ code: 'internal', detail: `The file was not written: ${cause}.` }));
}
