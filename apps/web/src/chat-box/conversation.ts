import type { SiteAnswer, SiteEvent } from '@bridle/flow/api';
import { ChatError, Connection } from './connection.ts';
import { type Line, loadTranscript, saveTranscript, type Transcript } from './transcript.ts';
import type { View } from './view.ts';

const FIRST_PAUSE_MILLISECONDS = 1000;
const LONGEST_PAUSE_MILLISECONDS = 10_000;

/** Sends a visitor's messages, one at a time, and picks up the answers that come later. */
export class Conversation {
  readonly #view: View;
  readonly #connection: Connection;
  #transcript: Transcript = { thread: '', lines: [], pending: {} };
  #isSending = false;
  #isStopped = false;
  #nextLook: number | undefined;

  constructor(view: View, tokenUrl: () => string) {
    this.#view = view;
    this.#connection = new Connection(tokenUrl, (thread) => {
      if (thread === this.#transcript.thread) return;
      this.#transcript = loadTranscript(thread);
      view.setLines(this.#transcript.lines);
    });
  }

  /** Asks the site anew who the visitor is, since they may have signed in or out. */
  async start(): Promise<void> {
    this.#isStopped = false;
    this.#view.setError('');
    await this.#connection.renew().catch((error: Error) => {
      this.#transcript = { thread: '', lines: [], pending: {} };
      this.#view.setLines([]);
      this.#view.setError(error.message);
    });
    this.#lookAfter(0);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#nextLook);
  }

  /** Sends what was typed. It stays in the input until it has been taken, so that a refusal loses nothing. */
  async send(): Promise<void> {
    const { input } = this.#view;
    const message = input.value.trim();
    if (this.#isSending || message === '') return;
    this.#isSending = input.readOnly = true;
    this.#view.setError('');
    this.#view.setBusy(true);
    try {
      const events = await this.#connection.send(message).finally(() => {
        input.readOnly = false;
      });
      input.value = '';
      this.#add({ kind: 'visitor', text: message });
      await this.#follow(events);
    } catch (error) {
      this.#view.setError((error as Error).message);
    }
    this.#isSending = false;
    this.#view.setBusy(false);
    this.#lookAfter(FIRST_PAUSE_MILLISECONDS);
  }

  async #follow(events: AsyncIterable<SiteEvent>): Promise<void> {
    let id: string | undefined;
    try {
      for await (const event of events) {
        if (event.type === 'answer') return this.#take(event);
        if (event.type === 'text') this.#view.addToDraft(event.text);
        if (event.type !== 'started') continue;
        id = event.id;
        this.#transcript.pending[id] = false;
        saveTranscript(this.#transcript);
      }
    } catch {
      // The run goes on, and its answer is picked up like a late one.
    }
    if (!id) throw new ChatError('The connection was lost before the answer came.');
    this.#take({ id, status: 'waiting', text: 'The connection was lost. The answer will appear here.' });
  }

  #take({ id, status, text }: SiteAnswer): void {
    const { pending } = this.#transcript;
    if (!(id in pending) || status === 'running' || (status === 'waiting' && pending[id])) return;
    if (status === 'waiting') pending[id] = true;
    else delete pending[id];
    this.#add({ kind: status, text });
  }

  #add(line: Line): void {
    this.#transcript.lines.push(line);
    saveTranscript(this.#transcript);
    this.#view.addLine(line);
  }

  #lookAfter(pause: number): void {
    clearTimeout(this.#nextLook);
    if (this.#isStopped || Object.keys(this.#transcript.pending).length === 0) return;
    this.#nextLook = window.setTimeout(async () => {
      if (!document.hidden) for (const id of Object.keys(this.#transcript.pending)) await this.#pickUp(id);
      this.#lookAfter(Math.min(Math.max(pause * 1.5, FIRST_PAUSE_MILLISECONDS), LONGEST_PAUSE_MILLISECONDS));
    }, pause);
  }

  async #pickUp(id: string): Promise<void> {
    try {
      this.#take(await this.#connection.answerTo(id));
    } catch (error) {
      // Any other failure may pass.
      if ((error as ChatError).status === 404) this.#take({ id, status: 'failed', text: 'The answer is gone.' });
    }
  }
}
