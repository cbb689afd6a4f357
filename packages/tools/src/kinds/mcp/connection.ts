import { addAbortListener } from 'node:events';
import type { Egress } from '@bridle/egress';
import { type JsonObject, limits, type RemoteTool, type ToolListing } from '@bridle/flow';
import { Client, type RequestOptions, StreamableHTTPClientTransport, type Tool } from '@modelcontextprotocol/client';
import type { Endpoint } from './endpoint.ts';
import { Exchange } from './exchange.ts';
import { failureOf } from './failures.ts';
import { type CallResult, withExactNumbers } from './result-value.ts';
import { ListingReader } from './tool-listing.ts';

export interface ToolCall {
  tool: RemoteTool;
  values: JsonObject;
  signal: AbortSignal;
  takeIn?: Exchange['takeIn'];
}

/** The longest delay that a timer takes. The caller's signal is the real bound. */
const NEVER = 2 ** 31 - 1;
const silent = { debug(): void {}, warn(): void {} };

/** The official client, connected to one server. It does one thing at a time, and fails with a `BridleError`. */
export class Connection {
  readonly #egress: Egress;
  readonly #endpoint: Endpoint;
  readonly #transport: StreamableHTTPClientTransport;
  readonly #client = new Client(
    { name: 'bridle', version: '1' },
    {
      versionNegotiation: { mode: 'auto' },
      // Answering a server's questions would send the call again.
      inputRequired: { autoFulfill: false },
      listMaxPages: limits.mcpTools,
      logger: silent,
    },
  );
  #exchange: Exchange | undefined;

  constructor(egress: Egress, endpoint: Endpoint) {
    this.#egress = egress;
    this.#endpoint = endpoint;
    this.#transport = new StreamableHTTPClientTransport(endpoint.url, {
      fetch: (url, init) => (this.#exchange as Exchange).fetch(url, init),
    });
    // Left alone, the client would wait out its timeout for a stream that has ended with no reply.
    const send = this.#transport.send.bind(this.#transport);
    this.#transport.send = (message, options) => {
      const exchange = this.#exchange;
      const isLast = 'method' in message && message.method === 'tools/call';
      return send(message, isLast ? { ...options, onRequestStreamEnd: () => exchange?.giveUp() } : options);
    };
  }

  /** Whether the server keeps something for it between calls. */
  get hasSession(): boolean {
    return this.#transport.sessionId !== undefined;
  }

  /** `skipsProbe` saves a round trip to a server that is known to want the `initialize` handshake. */
  open(signal: AbortSignal, skipsProbe: boolean): Promise<void> {
    const prior = skipsProbe ? ({ kind: 'legacy' } as const) : undefined;
    return this.#use(signal, (options) => this.#client.connect(this.#transport, { ...options, prior }));
  }

  async ping(signal: AbortSignal): Promise<void> {
    await this.#use(signal, (options) => this.#client.ping(options));
  }

  /** The connection is good for nothing else afterwards. */
  async listTools(signal: AbortSignal): Promise<ToolListing> {
    const reader = new ListingReader();
    const receive = this.#transport.onmessage;
    this.#transport.onmessage = (message) =>
      receive?.('result' in message ? { ...message, result: reader.screen(message.result as JsonObject) } : message);
    const { tools } = await this.#use(signal, (options) =>
      this.#client.listTools(undefined, { ...options, cacheMode: 'bypass' }),
    );
    return reader.finish(tools);
  }

  call({ tool: { name, inputSchema }, values, signal, takeIn }: ToolCall): Promise<CallResult> {
    // Given a definition, the client asks for none and never sends again. Without an output schema, it fails no finished write.
    const toolDefinition = { name, inputSchema } as Tool;
    return this.#use(signal, async (options, exchange) => {
      exchange.takeIn = takeIn;
      const result = await this.#client.callTool({ name, arguments: values }, { ...options, toolDefinition });
      return withExactNumbers(result as CallResult, exchange.chunks);
    });
  }

  /** Ends the session, if the server can be told. */
  async close(): Promise<void> {
    await this.#transport.terminateSession().catch(() => {});
    await this.#client.close().catch(() => {});
  }

  async #use<Result>(
    signal: AbortSignal,
    work: (options: RequestOptions, exchange: Exchange) => Promise<Result>,
  ): Promise<Result> {
    const exchange = new Exchange(this.#egress, this.#endpoint, signal);
    this.#exchange = exchange;
    const stopped = Promise.withResolvers<never>();
    try {
      exchange.signal.throwIfAborted();
      // Not every wait of the client heeds a signal.
      using _listener = addAbortListener(exchange.signal, () => stopped.reject(exchange.signal.reason));
      return await Promise.race([work({ signal: exchange.signal, timeout: NEVER }, exchange), stopped.promise]);
    } catch (error) {
      throw await failureOf(error, exchange, this.#endpoint.url, signal);
    } finally {
      exchange.finish();
    }
  }
}
