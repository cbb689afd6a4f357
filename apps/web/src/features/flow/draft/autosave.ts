import { type FlowFile, flowFile } from '@bridle/flow';
import { ApiError } from '@bridle/sdk';

/** A draft as the server holds it. */
export interface Stored {
  flow: FlowFile;
  revision: number;
}

export type SaveState = { status: 'saved' | 'saving' | 'offline' | 'conflict' } | { status: 'refused'; detail: string };

export interface AutosaveSeams {
  save(draft: Stored): Promise<Stored>;
  load(): Promise<Stored>;
  onState(state: SaveState): void;
}

const DEBOUNCE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;

const canonical = (flow: FlowFile): string => JSON.stringify(flowFile.safeParse(flow).data);
const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.status < 500 && error.status !== 429;

/** Keeps the server's draft in step with the one being edited, one request at a time. */
export class Autosave {
  readonly #seams: AutosaveSeams;
  #saved: Stored;
  #latest: FlowFile;
  /** Sent without an answer, so the server may hold any of them. */
  #inDoubt = new Set<FlowFile>();
  #saving: Promise<boolean> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isStopped = false;

  constructor(stored: Stored, seams: AutosaveSeams) {
    this.#saved = stored;
    this.#latest = stored.flow;
    this.#seams = seams;
  }

  get revision(): number {
    return this.#saved.revision;
  }

  get isSaved(): boolean {
    return !this.#saving && !this.#isBehind;
  }

  get #isBehind(): boolean {
    return this.#latest !== this.#saved.flow || this.#inDoubt.size > 0;
  }

  /** Notes an edit, and saves it once editing pauses. */
  change(flow: FlowFile): void {
    if (flow === this.#latest) return;
    if (this.isSaved) this.#seams.onState({ status: 'saving' });
    this.#latest = flow;
    this.#flushIn(DEBOUNCE_MILLISECONDS);
  }

  /** Saves now, and says whether the server has every edit. */
  flush(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#saving ??= this.#catchUp().finally(() => {
      this.#saving = undefined;
    });
    return this.#saving;
  }

  /** Gives up any unsaved edits for this draft. */
  reset(stored: Stored): void {
    clearTimeout(this.#timer);
    this.#saved = stored;
    this.#latest = stored.flow;
    this.#inDoubt.clear();
    this.#seams.onState({ status: 'saved' });
  }

  /** Stops trying to save, for a draft that is closed. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#isStopped = true;
  }

  /** Saves over whatever the server holds. */
  async overwrite(): Promise<boolean> {
    this.#saved = await this.#seams.load();
    return this.flush();
  }

  #flushIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #catchUp(): Promise<boolean> {
    try {
      while (this.#isBehind) await this.#send(this.#latest);
      this.#seams.onState({ status: 'saved' });
      return true;
    } catch (error) {
      if (isRefusal(error)) {
        this.#seams.onState(
          error.status === 409 ? { status: 'conflict' } : { status: 'refused', detail: error.message },
        );
      } else {
        this.#seams.onState({ status: 'offline' });
        this.#flushIn(RETRY_MILLISECONDS);
      }
      return false;
    }
  }

  async #send(flow: FlowFile): Promise<void> {
    try {
      const { revision } = await this.#seams.save({ flow, revision: this.revision });
      this.#saved = { flow, revision };
    } catch (error) {
      if (!isRefusal(error)) this.#inDoubt.add(flow);
      if (!isRefusal(error) || error.status !== 409) throw error;
      // The other writer may be an earlier save of ours, whose answer was lost.
      const stored = await this.#seams.load();
      const ours = [...this.#inDoubt].find((sent) => canonical(sent) === canonical(stored.flow));
      if (!ours) throw error;
      this.#saved = { flow: ours, revision: stored.revision };
    }
    this.#inDoubt.clear();
  }
}
