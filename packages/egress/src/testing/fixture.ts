import { onTestFinished } from 'vitest';
import { createEgress, type EgressOptions } from '../create-egress.ts';
import type { EgressRequest } from '../egress.ts';
import { type RequestHandler, startServer } from './start-server.ts';

export const loopback = [{ address: '127.0.0.1', family: 4 }];

/** A server that is closed when the test ends. */
export async function serve(handler: RequestHandler) {
  const server = await startServer(handler);
  onTestFinished(server.close);
  return server;
}

/** An egress on which every name leads to loopback, closed when the test ends. */
export function open(options: EgressOptions = { allowHosts: ['127.0.0.1'] }) {
  const egress = createEgress({ resolve: async () => loopback, ...options });
  onTestFinished(egress.close);
  return egress;
}

export function get(url: string, changes: Partial<EgressRequest> = {}): EgressRequest {
  return { method: 'GET', url: new URL(url), signal: new AbortController().signal, ...changes };
}
