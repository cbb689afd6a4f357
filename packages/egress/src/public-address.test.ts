import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAddressGuard } from './address-guard.ts';
import { isPublicAddress } from './public-address.ts';

// Nothing in this file opens a connection.

test.each(
  `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.255.0.9 168.63.129.16 169.254.169.254 172.16.0.1
  172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 203.0.113.9 224.0.0.1 240.0.0.1 255.255.255.255
  :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::808:808 2002:7f00:1::
  2001::1 2001:db8::1 3fff::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 100::1 nonsense`.split(/\s+/),
)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
  '%s is public',
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test('an IPv4 address is judged the same inside an IPv6 one', async () => {
  const holds = (address: string) =>
    [`::ffff:${address}`, `64:ff9b::${address}`].every((form) => isPublicAddress(form) === isPublicAddress(address));
  await fc.assert(fc.property(fc.ipV4(), holds), { seed: 1, numRuns: 2000 });
});

test.each([
  ['db.internal', 'http://DB.internal.:5000', '10.0.0.1', true],
  ['db.internal', 'http://x.db.internal', '10.0.0.1', false],
  ['db.internal:443', 'https://db.internal', '10.0.0.1', true],
  ['db.internal:443', 'http://db.internal', '10.0.0.1', false],
  ['10.0.0.0/8', 'http://any.test', '::ffff:10.9.9.9', true],
  ['10.0.0.0/8', 'http://any.test', '192.168.0.1', false],
  ['10.0.0.0/8', 'http://any.test', 'fd00::1', false],
  ['[::1]:8080', 'http://[::1]:8080', '::1', true],
  ['[::1]:8080', 'http://[::1]:8081', '::1', false],
  [' ::1 ', 'http://[::1]', '::1', true],
  ['fd00::/8', 'http://any.test', 'fd00::5', true],
  ['', 'http://any.test', '10.0.0.1', false],
])('with "%s" listed, %s at %s: %s', (entry, origin, address, expected) => {
  expect(createAddressGuard([entry])(new URL(origin), address)).toBe(expected);
});

test.each(['http://db', '*', '*.internal', 'db:0', 'db:70000', 'db:x', '10/8', '10.0.0.0/33', '8080', 'a b', '[::1'])(
  'the entry %s is refused by name',
  (entry) => expect(() => createAddressGuard([entry])).toThrow(`"${entry}" in BRIDLE_ALLOW_HOSTS`),
);
