import { expect, test } from 'vitest';
import { allowEntryFault, compileAllowList } from './allow-list.ts';

test.each([
  ['https://api.example.com/x', true],
  ['https://API.example.com.:8443/x', true],
  ['https://a.b.shop.example/', true],
  ['https://xn--bcher-kva.example/', true],
  ['http://port.example:8080/', true],
  ['http://port.example/', false],
  ['https://shop.example/', false],
  ['https://evilshop.example/', false],
  ['https://api.example.com.evil.example/', false],
  ['https://api.example.com@evil.example/', false],
])('%s is allowed: %s', (url, expected) => {
  const list = compileAllowList(['api.example.com', '*.shop.example', 'Bücher.example', 'port.example:8080']);
  expect(list.hasUrl(new URL(url))).toBe(expected);
});

test.each([
  ['Ann@Example.com', true],
  ['boss@other.example', true],
  ['ann@other.example', false],
  ['ann@sub.example.com', false],
  ['ann@example.com@evil.example', false],
  ['ann%evil.example@example.com', false],
])('%s is allowed: %s', (address, expected) => {
  expect(compileAllowList(['*@example.com', 'boss@other.example']).hasRecipient(address)).toBe(expected);
});

test('an empty list allows nothing, and an entry that could never match is a fault', () => {
  expect(compileAllowList([]).hasUrl(new URL('https://example.com'))).toBe(false);
  for (const entry of ['https://example.com', 'example.com/a', '*', 'a@example.com']) {
    expect(allowEntryFault(entry, 'hosts')).toMatch(/not a host/);
  }
  expect(allowEntryFault('example.com', 'recipients')).toMatch(/not an address/);
});
