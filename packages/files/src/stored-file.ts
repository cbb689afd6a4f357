import type { FileValue } from '@bridle/flow';
import type { Chunks } from './chunks.ts';

/** A file whose bytes may be read. Its name and type are those of the value that asked for it, made fit for a header. */
export interface StoredFile extends FileValue {
  /** A call that used a secret or a customer's field brought it, and bytes cannot be masked. */
  isGuarded: boolean;
  /** Streams it from its start, each time that it is called. */
  open(): Chunks;
  /** All of it, in a buffer of its own. */
  read(): Promise<Uint8Array>;
}

export interface NewFile {
  /** What is missing of these two is taken from the other, or from the content. */
  name?: string | undefined;
  type?: string | undefined;
  content: Uint8Array | Chunks;
  isGuarded?: boolean;
}

/** The files that one run may use: those that it was started with or has made, and those of its conversation. */
export interface RunFiles {
  /** The most bytes in one. */
  readonly fileBytes: number;
  /** Refuses any other. */
  find(value: FileValue): Promise<StoredFile>;
  /** Resolves once the bytes are on disk. */
  save(file: NewFile): Promise<FileValue>;
}
