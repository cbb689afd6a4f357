import { connect } from 'node:net';
import { type Reply, readResponse } from './read-response.ts';

/** A POST with a JSON body. */
export interface Post {
  url: string;
  headers: Record<string, string>;
  input: unknown;
}

/** A request, and the answer that it must get. */
export interface Target extends Post {
  answer: unknown;
}

/** A request that is ready to send, and how to judge its reply. */
export interface Call {
  request: Buffer;
  status: number;
  /** The whole body, or a pattern in it. */
  body: string | RegExp;
}

const silenceLimitMs = 30_000;

export function requestBytes({ url, headers, input }: Post): Buffer {
  const { host, pathname, search } = new URL(url);
  const body = JSON.stringify(input);
  const fields = { host, 'content-type': 'application/json', 'content-length': Buffer.byteLength(body), ...headers };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST ${pathname}${search} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

export function callOf(target: Target): Call {
  const body = Buffer.from(JSON.stringify(target.answer)).toString('latin1');
  return { request: requestBytes(target), status: 200, body };
}

function isRight(reply: Reply, { status, body }: Call): boolean {
  return reply.status === status && (typeof body === 'string' ? reply.body === body : body.test(reply.body));
}

function keepAsking(url: string, next: () => Call | undefined, latenciesMs: number[]): Promise<void> {
  const { hostname, port } = new URL(url);
  return new Promise((resolve, reject) => {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true, timeout: silenceLimitMs });
    const fail = (reason: string): void => void socket.destroy(new Error(`${url} ${reason}`));
    let call: Call | undefined;
    let received = '';
    let sentAt = 0;
    const ask = (): void => {
      call = next();
      received = '';
      sentAt = performance.now();
      if (call) return void socket.write(call.request);
      socket.destroy();
      resolve();
    };
    socket.on('connect', ask).on('error', reject);
    socket.on('timeout', () => fail('stopped answering')).on('end', () => fail('closed the connection'));
    socket.on('data', (bytes) => {
      received += bytes.toString('latin1');
      const reply = readResponse(received);
      if (!reply || !call) return;
      if (!isRight(reply, call)) return fail(`answered ${reply.status} ${reply.body}, not ${call.status} ${call.body}`);
      latenciesMs.push(performance.now() - sentAt);
      ask();
    });
  });
}

/**
 * Makes the calls that `next` gives, one at a time on each connection, and gives their latencies. Rejects at the first
 * wrong reply. It uses bare sockets because it shares its cores with the servers.
 */
export async function makeCalls(url: string, connections: number, next: () => Call | undefined): Promise<number[]> {
  const latenciesMs: number[] = [];
  await Promise.all(Array.from({ length: connections }, () => keepAsking(url, next, latenciesMs)));
  return latenciesMs;
}

/** For `makeCalls`: this many calls, each made from its index. */
export function counted(count: number, callAt: (index: number) => Call): () => Call | undefined {
  let index = 0;
  return () => (index < count ? callAt(index++) : undefined);
}
