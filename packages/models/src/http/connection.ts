import { buffer } from 'node:stream/consumers';
import type { Egress, EgressRequest } from '@bridle/egress';
import type { BridleError } from '@bridle/flow';
import { limits } from '@bridle/flow';
import type { ProviderSettings } from '../model.ts';
import type { Endpoint } from './endpoint.ts';
import { explain } from './explain.ts';
import { Fault, statusFault } from './fault.ts';

// An event spends a few hundred bytes on each token, so a long answer passes the usual limit on replies.

const decoder = new TextDecoder();

export type ProviderRequest = Pick<EgressRequest, 'method' | 'url' | 'headers' | 'body' | 'signal'>;

/** Requests to one provider. Only this holds the key: the SDK never sees it. */
export interface Connection {
  baseUrl: string;
  /** An address under `baseUrl`, with the provider's standing query. */
  locate(address: string): URL;
  /** The body of a successful reply. */
  text(request: ProviderRequest): Promise<string>;
  /** The body of a successful reply of server-sent events. */
  events(request: ProviderRequest): Promise<AsyncIterable<Uint8Array>>;
  explain(error: unknown, model?: string): BridleError;
}

export function createConnection(
  settings: ProviderSettings,
  endpoint: Endpoint,
  headersFor: (apiKey: string) => Record<string, string>,
  egress: Egress,
): Connection {
  const apiKey = settings.apiKey?.trim() ?? '';
  const standing = { 'content-type': 'application/json', ...headersFor(apiKey) };

  function complete({ method, url, headers, body, signal }: ProviderRequest): EgressRequest {
    const all = headers ? { ...headers, ...standing } : standing;
    return { method, url, headers: all, body, signal, maxRedirects: 0, mayBePrivate: settings.mayBePrivate };
  }

  return {
    baseUrl: endpoint.baseUrl,
    locate(address) {
      const url = new URL(address);
      for (const [name, value] of endpoint.query) url.searchParams.append(name, value);
      return url;
    },
    async text(request) {
      const { status, headers, body } = await egress.request(complete(request));
      const text = decoder.decode(body);
      if (status >= 300) throw statusFault(status, headers, text);
      return text;
    },
    async events(request) {
      const { status, headers, body } = await egress.stream({ ...complete(request), maxBytes: limits.modelReplyBytes });
      if (status < 300 && !/^(application\/json|text\/html)/.test(headers['content-type'] ?? '')) return body;
      const text = decoder.decode(await buffer(body));
      if (status >= 300) throw statusFault(status, headers, text);
      throw new Fault('model_bad_reply', `It is not a stream of events: ${text}`);
    },
    explain: (error, model) => explain(error, settings.name, apiKey, model),
  };
}
