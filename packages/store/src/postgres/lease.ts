import { newId } from '../ids.ts';
import { storageUnavailable } from '../storage-errors.ts';
import type { Channel } from './channel.ts';

/** By the database's clock, so that the processes' own need not agree. */
export const NOW = '(extract(epoch from clock_timestamp()) * 1000)::bigint';

const BEATS_PER_LEASE = 5;
/** A process gives its runs up this early, so that it has stopped before another begins. */
const TRUSTED_PART = 0.8;

/** A process's claim on the runs that name it. It is renewed in a steady beat; once it lapses, the name is never used again. */
export class Lease {
  name = newId('prc');
  onLapse: (error: Error) => void = () => undefined;
  readonly #channel: Pick<Channel, 'query'>;
  readonly #milliseconds: number;
  /** Absent while the name is not registered. */
  #trustedUntil: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #beating: Promise<void> | undefined;

  constructor(channel: Pick<Channel, 'query'>, seconds: number) {
    this.#channel = channel;
    this.#milliseconds = seconds * 1000;
  }

  get beatMilliseconds(): number {
    return this.#milliseconds / BEATS_PER_LEASE;
  }

  async start(): Promise<void> {
    await this.#renew();
    this.#timer = setInterval(() => this.beat(), this.beatMilliseconds);
  }

  /** Renews now. A failure needs no handling: the lease lapses unless a later beat gets through. */
  beat(): void {
    if (!this.#timer) return;
    this.#beating ??= this.#renew()
      .catch(() => undefined)
      .finally(() => {
        this.#beating = undefined;
      });
  }

  assert(): void {
    if (this.#holds()) return;
    this.beat();
    throw lapsed();
  }

  /** Ends the lease here and now, for a process that can no longer be sure of what it has read. */
  giveUp(): void {
    if (this.#holds()) this.#lapse();
  }

  /** The other processes whose leases hold. */
  async others(): Promise<string[]> {
    const text = `select id from processes where id <> $1 and expires_at > ${NOW}`;
    return (await this.#channel.query<{ id: string }>(text, [this.name])).map(({ id }) => id);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.#beating;
    await this.#channel.query('update processes set expires_at = 0 where id = $1', [this.name]).catch(() => undefined);
  }

  #holds(): boolean {
    if (this.#trustedUntil !== undefined && performance.now() > this.#trustedUntil) this.#lapse();
    return this.#trustedUntil !== undefined;
  }

  #lapse(): void {
    this.#trustedUntil = undefined;
    this.name = newId('prc');
    this.onLapse(lapsed());
  }

  async #renew(): Promise<void> {
    const text = this.#holds()
      ? `update processes set expires_at = ${NOW} + $2 where id = $1 and expires_at > ${NOW} returning id`
      : `insert into processes values ($1, ${NOW} + $2) on conflict (id) do update set expires_at = excluded.expires_at returning id`;
    const { name } = this;
    const sentAt = performance.now();
    const renewed = await this.#channel.query(text, [name, this.#milliseconds]);
    if (name !== this.name) return;
    if (renewed.length === 0) this.#lapse();
    else this.#trustedUntil = sentAt + this.#milliseconds * TRUSTED_PART;
  }
}

function lapsed(): Error {
  return storageUnavailable(
    new Error('This process’s lease has lapsed: it was paused, or could not reach PostgreSQL.'),
  );
}
