import { parseJson, type StreamEvent } from '@bridle/flow';
import type { HttpProblem, Parsed, PathParameter, RouteName, Sent } from '@bridle/flow/api';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { ApiError } from './api-error.ts';

export interface ClientOptions {
  /** The server's address. In the app, the page's own. */
  url?: string;
  /** Without one, the browser's session is used. */
  apiKey?: string;
}

/** What a route needs: its path's parameters by name, and any query and body. */
export type CallOptions<Name extends RouteName> = Record<PathParameter<Name>, string | number> & {
  query?: Sent<Name, 'query'>;
  body?: Sent<Name, 'body'>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Lets a request outlive its page. */
  keepalive?: boolean;
};

type CallArguments<Name extends RouteName> = [PathParameter<Name>] extends [never]
  ? [options?: CallOptions<Name>]
  : [options: CallOptions<Name>];

/** A typed client for the HTTP API. */
export class Client {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions = {}) {
    this.#options = options;
  }

  /** Calls a route, as in `call('GET /api/flows/:slug', { slug })`. An error status throws an `ApiError`. */
  async call<Name extends RouteName>(name: Name, ...[options]: CallArguments<Name>): Promise<Parsed<Name, 'response'>> {
    const text = await (await this.#send(name, options)).text();
    return (text ? parseJson(text) : undefined) as Parsed<Name, 'response'>;
  }

  /** A run's events from its start until it ends. A connection that drops is rejoined where it left off. */
  async *events(id: string, signal?: AbortSignal): AsyncGenerator<StreamEvent> {
    const headers: Record<string, string> = {};
    for (let failures = 0; ; failures++) {
      try {
        const { body } = await this.#send('GET /api/runs/:id/events', { id, headers, signal });
        const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()) ?? [];
        for await (const message of messages) {
          failures = 0;
          if (message.id) headers['last-event-id'] = message.id;
          const event = parseJson<StreamEvent>(message.data);
          yield event;
          if (event.type === 'run.ended') return;
        }
      } catch (error) {
        if (signal?.aborted || (error instanceof ApiError && error.status < 500) || failures >= 8) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, 10_000)));
    }
  }

  async #send<Name extends RouteName>(name: Name, options: CallOptions<Name> | undefined): Promise<Response> {
    const { url = '', apiKey } = this.#options;
    const [method, pattern = ''] = name.split(' ');
    const path = pattern.replace(/:(\w+)/g, (_, key: PathParameter<Name>) => encodeURIComponent(options?.[key] ?? ''));
    const given = Object.entries(options?.query ?? {}).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([key, value]): [string, string] => [key, String(value)]));
    const response = await fetch(`${url}${path}${query.size ? `?${query}` : ''}`, {
      method,
      headers: {
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        ...(options?.body !== undefined && { 'content-type': 'application/json' }),
        ...options?.headers,
      },
      body: JSON.stringify(options?.body),
      signal: options?.signal,
      keepalive: options?.keepalive,
    });
    if (response.ok || response.headers.get('bridle-status') === 'succeeded') return response;
    const { status, statusText: title } = response;
    const isProblem = response.headers.get('content-type')?.includes('problem+json');
    const fromProxy: HttpProblem = { status, title, code: 'unreachable', detail: `The server answered ${status}.` };
    throw new ApiError(isProblem ? parseJson<HttpProblem>(await response.text()) : fromProxy);
  }
}
