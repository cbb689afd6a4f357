import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

const globalUnicast = ipaddr.IPv6.parseCIDR('2000::/3');
const nat64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Azure's host agent, which answers inside every machine from an address in public space. */
const AZURE_HOST_AGENT = '168.63.129.16';

/** The address that packets end up at: IPv4-mapped and NAT64 addresses stand for the IPv4 address inside them. */
export function destinationOf(text: string): Address {
  const address = ipaddr.process(text);
  const isTranslated = address instanceof ipaddr.IPv6 && address.match(nat64);
  return isTranslated ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Whether an IP address is on the public internet. Text that is no address is not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = destinationOf(text);
  if (address.range() !== 'unicast') return false;
  return address instanceof ipaddr.IPv6 ? address.match(globalUnicast) : address.toString() !== AZURE_HOST_AGENT;
}
