import { EventEmitter } from 'node:events';
import type { Cluster } from '@bridle/engine';
import { BridleError, type RunError, toBridleError } from '@bridle/flow';
import type pg from 'pg';
import { newId } from '../ids.ts';
import type { Sealer } from '../sealer.ts';
import { Channel } from './channel.ts';
import { openPool, query, withClient } from './connection.ts';
import { Lease } from './lease.ts';

/** `to` is absent for all. One that has an `id` wants an answer, which comes under the topic `answer`. */
interface Message {
  from: string;
  to?: string;
  topic: string;
  id?: string;
  body?: unknown;
  error?: RunError & { retryAfter?: number };
}

const ANSWER_MILLISECONDS = 1000;
const LOCK_CONNECTIONS = 8;
const PLACE = ['message'];

/**
 * Processes that find each other through PostgreSQL. Any role that can connect may listen and notify, so messages are
 * sealed.
 */
export class PostgresCluster implements Cluster {
  readonly lease: Lease;
  readonly #channel: Channel;
  readonly #sealer: Sealer;
  readonly #locks: pg.Pool;
  readonly #events = new EventEmitter<{ gap: []; lapse: [Error] }>();
  readonly #handlers = new Map<string, (body: never) => unknown>();
  readonly #asked = new Map<string, (answer: Message) => void>();
  #outbox: Message[] = [];

  constructor(url: string, sealer: Sealer, leaseSeconds: number) {
    this.#sealer = sealer;
    this.#channel = new Channel(url, { onText: (text) => this.#receive(text), onGap: () => this.#events.emit('gap') });
    this.#locks = openPool(url, { max: LOCK_CONNECTIONS });
    this.lease = new Lease(this.#channel, leaseSeconds);
    this.lease.onLapse = (error) => {
      this.#events.emit('lapse', error);
      this.#events.emit('gap');
    };
    this.onGap(() => this.lease.beat());
  }

  get self(): string {
    return this.lease.name;
  }

  async join(): Promise<void> {
    await this.#channel.open();
    await this.lease.start();
  }

  async close(): Promise<void> {
    await this.#flush();
    await Promise.all([this.#channel.close(), this.#locks.end()]);
  }

  assertLease(): void {
    this.lease.assert();
  }

  onLapse(listener: (error: Error) => void): void {
    this.#events.on('lapse', listener);
  }

  onGap(listener: () => void): void {
    this.#events.on('gap', listener);
  }

  on<Body>(topic: string, handler: (body: Body) => unknown): void {
    this.#handlers.set(topic, handler);
  }

  tell(topic: string, body: unknown): void {
    this.#post({ topic, body });
  }

  async ask<Answer>(topic: string, body: unknown, only?: string): Promise<Answer[]> {
    const awaited = new Set(only ? [only] : await this.lease.others());
    if (awaited.size === 0) return [];
    const id = newId('msg');
    const answers: Answer[] = [];
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, ANSWER_MILLISECONDS);
    this.#asked.set(id, ({ from, body, error }) => {
      if (error) return reject(new BridleError(error.code, error.detail, { retryAfter: error.retryAfter }));
      answers.push(body as Answer);
      if (awaited.delete(from) && awaited.size === 0) resolve();
    });
    this.#post({ to: only, topic, id, body });
    await promise.finally(() => {
      clearTimeout(timer);
      this.#asked.delete(id);
    });
    return answers;
  }

  async exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const { done } = await withClient(this.#locks, async (client) => {
      await query(client, 'begin');
      await query(client, 'select pg_advisory_xact_lock(hashtextextended($1, 0))', [name]);
      // Or PostgreSQL would take long work for a pause, and end the transaction.
      const keepAlive = setInterval(() => client.query('select 1').catch(() => undefined), 1000);
      const done = work();
      await Promise.allSettled([done]);
      clearInterval(keepAlive);
      await query(client, 'commit');
      return { done };
    });
    return done;
  }

  #post(message: Omit<Message, 'from'>): void {
    if (this.#outbox.push({ ...message, from: this.self }) === 1) setImmediate(() => void this.#flush());
  }

  async #flush(): Promise<void> {
    const messages = this.#outbox.splice(0);
    if (messages.length === 0) return;
    // The channel reports the gap.
    await this.#channel.send(this.#sealer.seal(JSON.stringify(messages), PLACE)).catch(() => undefined);
  }

  #receive(text: string): void {
    let messages: Message[];
    try {
      messages = JSON.parse(this.#sealer.open(text, PLACE));
    } catch {
      return;
    }
    for (const message of messages) {
      if (message.from === this.self || (message.to ?? this.self) !== this.self) continue;
      if (message.topic === 'answer') this.#asked.get(message.id ?? '')?.(message);
      else void this.#handle(message);
    }
  }

  async #handle({ from, topic, id, body }: Message): Promise<void> {
    const answer = await Promise.try(() => this.#handlers.get(topic)?.(body as never)).then(
      (result) => ({ body: result }),
      (thrown) => {
        const error = toBridleError(thrown);
        return { error: { ...error.toJSON(), retryAfter: error.retryAfter } };
      },
    );
    if (id) this.#post({ to: from, topic: 'answer', id, ...answer });
  }
}
