import { BridleError } from '@bridle/flow';

/** A URL's host and database, without credentials. It refuses one in which part of the password could pass for them. */
export function nameOf(url: string): string {
  // The driver also takes a user with no host, for a socket.
  const parsed = /^postgres(ql)?:\/\//.test(url) ? URL.parse(url.replace('@/', '@localhost/')) : null;
  if (parsed && !`${parsed.pathname}${parsed.search}${parsed.hash}`.includes('@')) return parsed.host + parsed.pathname;
  const detail =
    'A database URL is written postgres://USER:PASSWORD@HOST:5432/DATABASE, with @ / ? # and % in the password percent-encoded.';
  throw new BridleError('invalid_setting', detail);
}

/** The driver takes these modes for `verify-full`, with a long warning that a later version of it will check less. */
export function withFullVerification(url: string): string {
  if (/[?&]uselibpqcompat=true(&|$)/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, 'verify-full');
}
