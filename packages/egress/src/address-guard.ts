import { isIP } from 'node:net';
import { BridleError } from '@bridle/flow';
import ipaddr from 'ipaddr.js';
import { type Address, destinationOf, isPublicAddress } from './public-address.ts';

/** Whether a request to `origin` may connect to `address`. */
export type AddressGuard = (origin: URL, address: string) => boolean;

interface Exception {
  name?: string;
  range?: [Address, number];
  port?: number;
}

/** A URL's host as a resolver takes it, without brackets. */
export function bareHost({ hostname }: URL): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
}

function nameOf(url: URL): string {
  return bareHost(url).replace(/\.$/, '');
}

function parseRange(entry: string): Exception | undefined {
  const range = entry.replace(/^\[(.*)\]/, '$1');
  // ipaddr.js alone would read "10/8" as 0.0.0.10/8.
  return isIP(range.replace(/\/\d+$/, '')) && ipaddr.isValidCIDR(range)
    ? { range: ipaddr.parseCIDR(range) }
    : undefined;
}

function parseHost(entry: string): Exception | undefined {
  const [, host, digits] = /^(\[[\d:a-f.]+\]|[\p{L}\p{N}_.-]+)(?::(\d+))?$/iu.exec(entry) ?? [];
  const url = host && URL.parse(`http://${host}`);
  const port = digits === undefined ? undefined : Number(digits);
  if (!url || port === 0 || (port ?? 0) > 65_535) return undefined;
  const name = nameOf(url);
  if (!isIP(name)) return { name, port };
  // A URL reads "8080" or "10.1" as an address that its writer did not mean.
  if (isIP(name) === 4 && name !== host) return undefined;
  const address = destinationOf(name);
  return { range: [address, address.kind() === 'ipv4' ? 32 : 128], port };
}

function parseException(entry: string): Exception {
  const exception = entry.includes('/') ? parseRange(entry) : parseHost(isIP(entry) === 6 ? `[${entry}]` : entry);
  if (exception) return exception;
  throw new BridleError(
    'invalid_setting',
    `"${entry}" in BRIDLE_ALLOW_HOSTS is not a host, host:port or CIDR range. Write, for example, db.internal, localhost:8080, [::1]:8080 or 10.0.0.0/8.`,
  );
}

function isInRange(text: string, range: [Address, number]): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = destinationOf(text);
  return address.kind() === range[0].kind() && address.match(range);
}

/** Lets through public addresses, and the hosts and ranges that the operator listed. */
export function createAddressGuard(allowHosts: readonly string[]): AddressGuard {
  const exceptions = allowHosts
    .map((entry) => entry.trim())
    .filter(Boolean)
    .map(parseException);
  return (origin, address) => {
    if (isPublicAddress(address)) return true;
    const originPort = Number(origin.port || (origin.protocol === 'https:' ? 443 : 80));
    return exceptions.some(
      ({ name, range, port = originPort }) =>
        port === originPort && (range ? isInRange(address, range) : name === nameOf(origin)),
    );
  };
}
