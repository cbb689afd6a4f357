import type { ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { frameReader } from './frame-reader.ts';
import { frameHeader, frameKinds } from './frames.ts';

/** Whoever has a worker's attention. */
export interface Listener {
  /** Throws on a frame that is out of place, which ends the worker. */
  onFrame(kind: number, payload: Buffer): void;
  onEnd(reason: string): void;
}

const secondsToBeReady = 60;

/** The server's side of one worker process. Any frame that it does not expect ends the process. */
export class WorkerProcess {
  /** Gives the reason, once the process is gone and all that it sent has been read. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #pipe: Duplex | undefined;
  #listener: Listener | undefined;
  #readyTimer: NodeJS.Timeout | undefined;
  #fault: string | undefined;

  constructor(child: ChildProcess, onReady: () => void) {
    this.#child = child;
    child.on('error', (error) => this.kill(error.message));
    // A process that could not be started for want of descriptors has no streams.
    this.#pipe = child.stdio?.[3] as Duplex | undefined;
    let complaints = '';
    child.stderr?.on('data', (chunk: Buffer) => {
      complaints = (complaints + chunk.toString()).slice(-1000);
    });
    const read = frameReader((kind, payload) => {
      if (this.#listener) return this.#listener.onFrame(kind, payload);
      if (kind !== frameKinds.ready || !this.#readyTimer) throw new Error('a message is out of turn');
      clearTimeout(this.#readyTimer);
      this.#readyTimer = undefined;
      if (!child.killed) onReady();
    });
    this.#pipe?.on('error', () => this.kill());
    this.#pipe?.on('data', (chunk: Buffer) => {
      try {
        if (!this.#fault) read(chunk);
      } catch {
        this.kill('it sent a message that is not valid');
      }
    });
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        clearTimeout(this.#readyTimer);
        const reason = this.#fault ?? `it ended with ${signal ?? `code ${code}`} ${complaints}`.trim();
        this.#listener?.onEnd(reason);
        resolve(reason);
      });
    });
    this.listen(undefined);
  }

  /** Hands its frames to a listener. Without one, it must next say that it is ready. */
  listen(listener: Listener | undefined): void {
    this.#listener = listener;
    if (!listener) this.#readyTimer = setTimeout(() => this.kill('it was not ready in time'), secondsToBeReady * 1000);
  }

  send(parts: Uint8Array[], kind: number = frameKinds.input): void {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    this.#pipe?.cork();
    for (const part of [frameHeader(kind, length), ...parts]) this.#pipe?.write(part);
    this.#pipe?.uncork();
  }

  /** A fault that is given becomes the reason for its end, and nothing more is read from it. */
  kill(fault?: string): void {
    this.#fault ??= fault;
    this.#child.kill('SIGKILL');
  }
}
