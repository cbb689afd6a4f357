import type { NewFile } from '@bridle/files';
import { BridleError, type FileValue, limits } from '@bridle/flow';
import type { Services } from '../services.ts';
import type { FileOrigin } from './file-storage.ts';
import { fileSweeping } from './sweep-files.ts';

/** The files that come with one request. */
export class Uploads {
  readonly #services: Services;
  readonly #origin: FileOrigin;
  readonly #saving: Promise<FileValue>[] = [];

  constructor(services: Services, origin: FileOrigin) {
    this.#services = services;
    this.#origin = origin;
  }

  /** Refuses a file's declared length before any of it is read. */
  assertFits(bytes: number): void {
    this.#services.files.assertFits(bytes);
  }

  async save(file: NewFile): Promise<FileValue> {
    if (this.#saving.length === limits.formFiles)
      throw new BridleError('body_too_large', `The form has more than the limit of ${limits.formFiles} files.`);
    const saving = this.#services.files.save(this.#origin, file);
    this.#saving.push(saving);
    return saving;
  }

  /** For a request that started no run. Whatever this fails to remove goes later, as any unused file does. */
  async discard(): Promise<void> {
    if (this.#saving.length === 0) return;
    const { owner } = this.#origin;
    const saved = await Promise.allSettled(this.#saving.splice(0));
    const ids = saved.flatMap((result) => (result.status === 'fulfilled' ? result.value.file : []));
    try {
      if (ids.length > 0) await this.#services.store.of(owner).files.discard(ids);
      await fileSweeping(this.#services).sweepNow(owner);
    } catch (error) {
      this.#services.onError(error);
    }
  }

  /** Gives the run that these files came for, and drops them if there is none, or it had started before. */
  forRun<Started extends { isRepeat?: true } | undefined>(starting: Promise<Started>): Promise<Started> {
    return starting.then(
      (started) => (started && !started.isRepeat ? started : this.discard().then(() => started)),
      (error) => this.discard().then(() => Promise.reject(error)),
    );
  }
}
