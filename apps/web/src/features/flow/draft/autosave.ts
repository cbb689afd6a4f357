import { type FlowFile, flowFile } from '@bridle/flow';
import { ApiError } from '@bridle/sdk';

/** A draft as the server holds it. */
export interface Stored {
  flow: FlowFile;
  revision: number;
  updatedBy?: string | null;
}

export type SaveState =
  | { status: 'saved' | 'saving' | 'offline' | 'signedOut' | 'deleted' }
  | { status: 'conflict'; theirs: Stored }
  | { status: 'refused'; detail: string };

export interface AutosaveSeams {
  save(draft: Stored): Promise<unknown>;
  load(): Promise<Stored>;
  /** Takes in another writer's draft by `rebase`, or says that it cannot. */
  merge(theirs: Stored): boolean;
  onState(state: SaveState): void;
}

const DEBOUNCE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;

const canonical = (flow: FlowFile): string => JSON.stringify(flowFile.safeParse(flow).data);
const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.status < 500 && error.status !== 429;

function stateAfter(error: unknown): SaveState {
  if (!isRefusal(error)) return { status: 'offline' };
  if (error.status === 401) return { status: 'signedOut' };
  return error.status === 404 ? { status: 'deleted' } : { status: 'refused', detail: error.message };
}

/** Keeps the server's draft in step with the one being edited, one request at a time. */
export class Autosave {
  readonly #seams: AutosaveSeams;
  #saved: Stored;
  #latest: FlowFile;
  /** Sent without an answer, so the server may hold any of them. */
  #inDoubt = new Set<FlowFile>();
  #sending: FlowFile | undefined;
  #saving: Promise<boolean> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isStopped = false;

  constructor(stored: Stored, seams: AutosaveSeams) {
    this.#saved = stored;
    this.#latest = stored.flow;
    this.#seams = seams;
  }

  /** The draft that the unsaved edits were made on. */
  get base(): Stored {
    return this.#saved;
  }

  /** The saves that the server may hold: the first without an answer and the last, which may be under way. */
  get unanswered(): FlowFile[] {
    const sent = this.#sending ? [...this.#inDoubt, this.#sending] : [...this.#inDoubt];
    return [...new Set([...sent.slice(0, 1), ...sent.slice(-1)])];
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

  /** Goes on from another writer's draft. `flow` is that draft with the edits that are still to be saved. */
  rebase(stored: Stored, flow: FlowFile): void {
    this.#saved = stored;
    this.#latest = flow;
    this.#inDoubt.clear();
    this.#seams.onState({ status: this.isSaved ? 'saved' : 'saving' });
    if (this.#isBehind) this.#flushIn(0);
  }

  /** Stops trying to save, for a draft that is closed. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#isStopped = true;
  }

  #flushIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #catchUp(): Promise<boolean> {
    try {
      while (this.#isBehind) {
        const theirs = await this.#send(this.#latest);
        if (theirs && !this.#seams.merge(theirs)) {
          this.#seams.onState({ status: 'conflict', theirs });
          return false;
        }
      }
      this.#seams.onState({ status: 'saved' });
      return true;
    } catch (error) {
      this.#seams.onState(stateAfter(error));
      if (!isRefusal(error)) this.#flushIn(RETRY_MILLISECONDS);
      return false;
    }
  }

  /** Gives the server's draft if another writer saved first. */
  async #send(flow: FlowFile): Promise<Stored | undefined> {
    try {
      const { revision } = this.#saved;
      this.#sending = flow;
      await this.#seams.save({ flow, revision }).finally(() => {
        this.#sending = undefined;
      });
      // Not the answer's revision, which may be that of another writer's save just after this one.
      this.#saved = { flow, revision: revision + 1 };
    } catch (error) {
      if (!isRefusal(error)) this.#inDoubt.add(flow);
      if (!isRefusal(error) || error.status !== 409) throw error;
      // The other writer may be an earlier save of ours, whose answer was lost.
      const stored = await this.#seams.load();
      const ours = [...this.#inDoubt].find((sent) => canonical(sent) === canonical(stored.flow));
      if (!ours) return stored;
      this.#saved = { flow: ours, revision: stored.revision };
    }
    this.#inDoubt.clear();
    return undefined;
  }
}
