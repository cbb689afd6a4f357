import { addAbortListener } from 'node:events';
import type { Socket } from 'node:net';
import type { Egress } from '@bridle/egress';
import { BridleError, limits, toBridleError } from '@bridle/flow';
import { resultTooLarge } from './row-collector.ts';
import type { Driver, Login, Session } from './session.ts';

const METER_MILLISECONDS = 50;
/** Room for the protocol's own bytes, beside a result's. */
const MOST_BYTES = 4 * limits.replyBytes;

const isAboutCertificate = /certificate|CERT_|self.signed/i;
const lacksTls = /does not support (SSL|secure)/i;

function signInFailure(error: unknown, { host, port }: Login): BridleError {
  if (error instanceof BridleError) return error.with({ delivery: 'unsent' });
  const message = toBridleError(error).message.trim().replace(/[.:]$/, '');
  const remedy = isAboutCertificate.test(message)
    ? ' Give the connection the CA certificate of the database’s provider, and the host’s name as its certificate has it.'
    : lacksTls.test(message)
      ? ' If the network to it is safe, switch the connection’s TLS off.'
      : '';
  const detail = `Could not connect to ${host}:${port}: ${message}.${remedy}`;
  return new BridleError('unreachable', detail, { delivery: 'unsent', retryable: !remedy });
}

/** A session with the socket under it. */
export class Link {
  readonly openedAt = Date.now();
  session!: Session;
  /** Why Bridle cut it off. */
  failure: BridleError | undefined;
  readonly #socket: Socket;
  readonly #connect: (signal: AbortSignal) => Promise<Socket>;
  #bytesAtStart = 0;
  #cancelling: Promise<void> | undefined;

  private constructor(socket: Socket, connect: (signal: AbortSignal) => Promise<Socket>) {
    this.#socket = socket;
    this.#connect = connect;
    // A driver holds a whole row before it tells of it, and one row may be a gigabyte.
    const meter = setInterval(() => {
      if (socket.bytesRead - this.#bytesAtStart <= MOST_BYTES) return;
      this.failure = resultTooLarge();
      socket.destroy();
    }, METER_MILLISECONDS).unref();
    socket.once('close', () => clearInterval(meter));
  }

  static async open(egress: Egress, driver: Driver, login: Login, signal: AbortSignal): Promise<Link> {
    const { host, port } = login;
    const connect = (signal: AbortSignal): Promise<Socket> => egress.connect({ host, port, signal });
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(limits.sqlConnectSeconds * 1000)]);
    let link: Link | undefined;
    try {
      link = new Link(await connect(inTime), connect);
      using _listener = addAbortListener(inTime, () => link?.destroy());
      link.session = await driver.signIn(link.#socket, login);
      return link;
    } catch (error) {
      link?.destroy();
      const late = new Error(`it did not answer within ${limits.sqlConnectSeconds} seconds`);
      throw signInFailure(signal.aborted ? toBridleError(signal.reason) : inTime.aborted ? late : error, login);
    }
  }

  /** A cancel may arrive late, and stop another call's statement, so a link that had one is not used again. */
  get isUsable(): boolean {
    return !this.#socket.destroyed && !this.#cancelling;
  }

  beginCall(): void {
    this.#bytesAtStart = this.#socket.bytesRead;
  }

  /** Has the server stop the running statement. It never fails. */
  cancel(): Promise<void> {
    const cancel = async (): Promise<void> => {
      const signal = AbortSignal.timeout(limits.sqlConnectSeconds * 1000);
      const socket = await this.#connect(signal);
      using _listener = addAbortListener(signal, () => socket.destroy());
      await this.session.cancel(socket).finally(() => socket.destroySoon());
    };
    this.#cancelling ??= cancel().catch(() => {});
    return this.#cancelling;
  }

  close(): void {
    if (!this.#socket.destroyed) this.session.end();
    setTimeout(() => this.destroy(), 1000).unref();
  }

  destroy(): void {
    this.#socket.destroy();
  }
}
