import type { DraftEdit, ToolDraft } from '@bridle/api';
import { ApiError } from '@bridle/sdk';
import { replaceEqualDeep } from '@tanstack/react-query';
import { createStore, type StoreApi } from 'zustand';

export type Edit = Partial<Omit<DraftEdit, 'revision'>>;
/** An edit that depends on the draft is a function, so that it can be made again on a newer one. */
export type Change = Edit | ((draft: ToolDraft) => Edit);

export interface DraftServer {
  read(): Promise<ToolDraft>;
  patch(edit: Edit & { revision: number }): Promise<ToolDraft>;
  /** Waits before another try. */
  pause(): Promise<void>;
}

export interface DraftState {
  /** The server's draft, with the edits that are on their way. */
  draft: ToolDraft;
  save: 'saved' | 'saving' | 'offline';
  /** What the person should know of a change made elsewhere. */
  conflict: string | undefined;
}

interface Waiting {
  change: Change;
  outcome: PromiseWithResolvers<void>;
}

const CHANGED_ELSEWHERE = 'This draft was changed elsewhere, and has been reloaded.';

const GONE = 'This tool was renamed or deleted elsewhere, so edits here are not saved. Look for it under Tools.';

const editOf = (change: Change, draft: ToolDraft): Edit => (typeof change === 'function' ? change(draft) : change);
const isConflict = (error: unknown): boolean => error instanceof ApiError && error.code === 'draft_changed';
const identities = ({ parameters }: ToolDraft): string =>
  JSON.stringify(parameters.map((each) => [each.id, each.name]));

function withChange(draft: ToolDraft, { change }: Waiting): ToolDraft {
  const { parameters: edits = [], add: _added, remove: _removed, ...settings } = editOf(change, draft);
  const byId = new Map(edits.map(({ value: _secret, ...edit }) => [edit.id, edit]));
  const parameters = draft.parameters.map((parameter) => ({ ...parameter, ...byId.get(parameter.id) }));
  return { ...draft, ...settings, parameters, reviewed: false };
}

/** Sends a draft's edits one at a time, each on the revision that the last one made. They show at once. */
export class DraftQueue {
  readonly store: StoreApi<DraftState>;
  readonly #server: DraftServer;
  #saved: ToolDraft;
  #waiting: Waiting[] = [];
  #turn: Promise<unknown> = Promise.resolve();
  #surprises = 0;

  constructor(draft: ToolDraft, server: DraftServer) {
    this.#saved = draft;
    this.#server = server;
    this.store = createStore<DraftState>(() => ({ draft, save: 'saved', conflict: undefined }));
  }

  /** Resolves once the server has the edit. If it is refused, it is taken back and this rejects with the cause. */
  edit(change: Change): Promise<void> {
    const waiting = { change, outcome: Promise.withResolvers<void>() };
    this.#waiting.push(waiting);
    this.#show();
    void this.#inTurn(() => this.#send(waiting));
    return waiting.outcome.promise;
  }

  /**
   * Acts on the draft once the edits so far are saved. If it turns out to be other than the person saw, nothing is
   * done: nobody confirms, publishes or calls what they have not seen.
   */
  act(action: (saved: ToolDraft) => Promise<ToolDraft>): Promise<void> {
    const surprises = this.#surprises;
    return this.#inTurn(async () => {
      if (surprises !== this.#surprises)
        throw new Error('The draft is not as you left it. Look it over, and try again.');
      try {
        this.#saved = await action(this.#saved);
        this.#show();
      } catch (error) {
        if (!isConflict(error)) throw error;
        await this.#reload();
        throw new Error(`${CHANGED_ELSEWHERE} Look it over, and try again.`);
      }
    });
  }

  /** Gives up the edits that could not be sent. */
  discard(): void {
    for (const waiting of this.#waiting) this.#settle(waiting, new Error('Your last edit was not saved.'));
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #send(waiting: Waiting): Promise<void> {
    let isStale = false;
    while (this.#waiting.includes(waiting)) {
      try {
        if (isStale) await this.#reload();
        else {
          const { revision } = this.#saved;
          this.#saved = await this.#server.patch({ ...editOf(waiting.change, this.#saved), revision });
          this.#settle(waiting);
        }
        isStale = false;
      } catch (error) {
        if (isConflict(error)) isStale = true;
        else if (error instanceof ApiError && error.status <= 500 && error.status !== 401) this.#settle(waiting, error);
        else {
          this.store.setState({ save: 'offline' });
          await this.#server.pause();
        }
      }
    }
  }

  async #reload(): Promise<void> {
    const before = this.#saved;
    this.#saved = await this.#server.read();
    this.#surprises++;
    // After another paste, an id may stand for another parameter.
    const stillFit = identities(before) === identities(this.#saved);
    const fate = stillFit ? ' Your edit is made on top.' : ' Its request is another now, so make your edit again.';
    this.store.setState({ conflict: CHANGED_ELSEWHERE + (this.#waiting.length > 0 ? fate : '') });
    if (!stillFit) this.discard();
    this.#show();
  }

  #settle(waiting: Waiting, error?: Error): void {
    this.#waiting = this.#waiting.filter((other) => other !== waiting);
    this.#show();
    if (error instanceof ApiError && error.code === 'not_found') this.store.setState({ conflict: GONE });
    if (error) this.#surprises++;
    if (error) waiting.outcome.reject(error);
    else waiting.outcome.resolve();
  }

  #show(): void {
    this.store.setState(({ draft }) => ({
      draft: replaceEqualDeep(draft, this.#waiting.reduce(withChange, this.#saved)),
      save: this.#waiting.length > 0 ? 'saving' : 'saved',
    }));
  }
}
