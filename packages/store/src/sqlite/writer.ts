import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Statement, Writer } from '../journal.ts';
import { storageError } from '../storage-errors.ts';

interface Failure {
  message: string;
  code: string | undefined;
}

/** Commits on a thread and a connection of its own, so that runs go on while others wait for the disk. */
export class SqliteWriter implements Writer {
  readonly #worker: Worker;
  /** The thread answers in order: with nothing, or with why the commit failed. */
  readonly #waiting: ((failure: Failure | undefined) => void)[] = [];

  // A failure of the thread itself is left uncaught: a server that cannot store runs is better restarted.
  constructor(folder: string) {
    this.#worker = new Worker(new URL('./writer.worker.ts', import.meta.url), { workerData: folder });
    this.#worker.on('message', (failure: Failure | undefined) => this.#waiting.shift()?.(failure));
  }

  commit(statements: Statement[]): Promise<void> {
    return this.#ask(statements);
  }

  purge(): Promise<void> {
    return this.#ask('purge');
  }

  shrink(what: 'file' | 'log'): Promise<void> {
    return this.#ask(what);
  }

  #ask(work: Statement[] | 'purge' | 'file' | 'log'): Promise<void> {
    this.#worker.postMessage(work);
    return new Promise((resolve, reject) => {
      this.#waiting.push((failure) =>
        failure ? reject(storageError(Object.assign(new Error(), failure))) : resolve(),
      );
    });
  }

  async close(): Promise<void> {
    this.#worker.postMessage('close');
    await once(this.#worker, 'exit');
  }
}
