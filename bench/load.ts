import { connect } from 'node:net';
import { readResponse } from './read-response.ts';

/** One request to repeat, and the answer that it must get. */
export interface Target {
  url: string;
  headers: Record<string, string>;
  input: unknown;
  answer: unknown;
}

/** What a spell of load saw. */
export interface Load {
  answers: number;
  perSecond: number;
  latenciesMs: number[];
}

const silenceLimitMs = 30_000;

function requestBytes({ url, headers, input }: Target): Buffer {
  const { host, pathname, search } = new URL(url);
  const body = JSON.stringify(input);
  const fields = { host, 'content-type': 'application/json', 'content-length': Buffer.byteLength(body), ...headers };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST ${pathname}${search} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

function keepAsking(target: Target, deadline: number, latenciesMs: number[]): Promise<void> {
  const { hostname, port } = new URL(target.url);
  const request = requestBytes(target);
  const expected = Buffer.from(JSON.stringify(target.answer)).toString('latin1');
  return new Promise((resolve, reject) => {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true, timeout: silenceLimitMs });
    const fail = (reason: string): void => void socket.destroy(new Error(`${target.url} ${reason}`));
    let received = '';
    let sentAt = 0;
    const ask = (): void => {
      received = '';
      sentAt = performance.now();
      socket.write(request);
    };
    socket.on('connect', ask).on('error', reject);
    socket.on('timeout', () => fail('stopped answering')).on('end', () => fail('closed the connection'));
    socket.on('data', (bytes) => {
      received += bytes.toString('latin1');
      const reply = readResponse(received);
      if (!reply) return;
      if (reply.status !== 200 || reply.body !== expected) {
        return fail(`answered ${reply.status} ${reply.body}, not 200 ${expected}`);
      }
      const now = performance.now();
      latenciesMs.push(now - sentAt);
      if (now < deadline) return ask();
      socket.destroy();
      resolve();
    });
  });
}

/**
 * Keeps one request in flight on each connection, and rejects at the first wrong answer. Requests in flight at the end
 * are awaited, so every one that was sent is counted. It uses bare sockets because it shares its cores with the servers.
 */
export async function applyLoad(target: Target, connections: number, seconds: number): Promise<Load> {
  const latenciesMs: number[] = [];
  const start = performance.now();
  await Promise.all(Array.from({ length: connections }, () => keepAsking(target, start + seconds * 1000, latenciesMs)));
  const answers = latenciesMs.length;
  return { answers, perSecond: answers / ((performance.now() - start) / 1000), latenciesMs };
}
