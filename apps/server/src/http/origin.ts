import type { IncomingMessage } from 'node:http';

/** The server's address as this caller knows it, also behind a proxy. */
export function originOf({ headers }: IncomingMessage): string {
  const scheme = String(headers['x-forwarded-proto']).startsWith('https') ? 'https' : 'http';
  return `${scheme}://${String(headers['x-forwarded-host'] ?? headers.host).split(',')[0]}`;
}
