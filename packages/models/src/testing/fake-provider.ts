import { startServer } from '@bridle/egress/testing';
import type { ProviderKind } from '@bridle/flow';
import { createFakeApi } from './fake-api.ts';
import type { FakeRequest, Respond } from './fake-reply.ts';

export interface FakeProvider {
  baseUrl: string;
  /** The model steps asked for so far. */
  requests: FakeRequest[];
  close(): Promise<void>;
}

/**
 * Starts a loopback server that speaks a provider's wire format, and streams when asked to.
 * It lists `fake-model` and `fake-model-mini`, and answers for any name. What `respond` throws is a 400.
 */
export async function startFakeProvider(kind: ProviderKind, respond: Respond): Promise<FakeProvider> {
  const api = createFakeApi(kind, respond);
  const server = await startServer(async (request, response) => {
    try {
      const answer = await api.answer(request.url, request.headers as Record<string, string>, request.body);
      response.writeHead(answer.status, answer.headers);
      if (answer.interrupt === 'drop') response.write(answer.body, () => response.destroy());
      else if (answer.interrupt === 'hang') response.write(answer.body);
      else response.end(answer.body);
    } catch (error) {
      response.writeHead(400).end(`The fake provider threw: ${error}`);
    }
  });
  return { baseUrl: `${server.url}/v1`, requests: api.requests, close: server.close };
}
