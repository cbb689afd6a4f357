import { isIP } from 'node:net';
import { bareHost } from './address-guard.ts';
import { isPublicAddress } from './public-address.ts';

/** Whether a URL's host is plainly not on the internet, judged by how it is written. Nothing is looked up. */
export function isPrivateHost(url: URL): boolean {
  const host = bareHost(url);
  return isIP(host)
    ? !isPublicAddress(host)
    : !host.includes('.') || /\.(localhost|local|internal|home\.arpa)$/.test(host);
}
