import pg from 'pg';
import { storageUnavailable } from '../storage-errors.ts';
import { connectionOptions, failed, query, SESSION_SETTINGS } from './connection.ts';

const CHANNEL = 'bridle';
/** A notification holds less than 8,000 bytes. */
const PIECE_CHARACTERS = 7900;
const RECONNECT_MILLISECONDS = 500;
const QUERY_MILLISECONDS = 5000;

export interface ChannelListener {
  onText(text: string): void;
  /** The connection was lost or is back. */
  onGap(): void;
}

/** One connection that sends ASCII text of any length to every process, listens, and comes back when it is lost. */
export class Channel {
  readonly #url: string;
  readonly #listener: ChannelListener;
  #client: pg.Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;
  #received = '';

  constructor(url: string, listener: ChannelListener) {
    this.#url = url;
    this.#listener = listener;
  }

  async open(): Promise<void> {
    const options = { ...connectionOptions(this.#url), query_timeout: QUERY_MILLISECONDS, pipeline: true };
    const client = new pg.Client(options);
    client.on('error', () => this.#lose(client)).on('end', () => this.#lose(client));
    client.on('notification', ({ payload = '' }) => this.#receive(payload));
    try {
      await client.connect().catch(failed);
      // Neither a message nor a lease is of use after the database has restarted.
      await query(client, `${SESSION_SETTINGS}; listen ${CHANNEL}; set synchronous_commit = off`);
    } catch (error) {
      void client.end();
      throw error;
    }
    if (this.#isClosed) return client.end();
    this.#client = client;
    this.#listener.onGap();
  }

  /** For the lease, which must not wait behind a busy pool, and must not outlast the listening. */
  async query<Row extends pg.QueryResultRow>(text: string, parameters: unknown[]): Promise<Row[]> {
    const client = this.#client;
    if (!client) throw storageUnavailable(new Error('The connection to PostgreSQL was lost.'));
    try {
      return (await query<Row>(client, text, parameters)).rows;
    } catch (error) {
      this.#lose(client);
      throw error;
    }
  }

  /** A transaction's notifications arrive together and in order, but equal ones only once, so each is numbered. */
  async send(text: string): Promise<void> {
    const count = Math.ceil(text.length / PIECE_CHARACTERS);
    const pieces = Array.from({ length: count }, (_, index) => {
      const piece = text.slice(index * PIECE_CHARACTERS, (index + 1) * PIECE_CHARACTERS);
      return `${index} ${count - index - 1} ${piece}`;
    });
    await this.query('select pg_notify($1, piece) from unnest($2::text[]) as piece', [CHANNEL, pieces]);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#client?.end();
  }

  #receive(payload: string): void {
    const [index, left, piece = ''] = payload.split(' ');
    this.#received = (index === '0' ? '' : this.#received) + piece;
    if (left === '0') this.#listener.onText(this.#received);
  }

  #lose(client: pg.Client): void {
    if (this.#client !== client) return;
    this.#client = undefined;
    client.connection.stream.destroy();
    if (this.#isClosed) return;
    this.#listener.onGap();
    this.#reconnect();
  }

  #reconnect(): void {
    if (this.#isClosed) return;
    this.#timer = setTimeout(() => this.open().catch(() => this.#reconnect()), RECONNECT_MILLISECONDS);
  }
}
