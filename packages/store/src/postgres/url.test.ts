import { expect, test } from 'vitest';
import { nameOf, withFullVerification } from './url.ts';

test.each(['1/secret', 'a@secret/b', 'a@secret?b', 'a@secret#b', 'a#secret', '1?secret', 'a@/secret'])(
  'the bare password %s is refused, and not quoted',
  (password) => {
    expect(() => nameOf(`postgres://ann:${password}@db/bridle`)).toThrow(/^(?!.*secret).*percent-encoded/);
  },
);

test('a URL is named without its credentials', () => {
  expect(nameOf('postgres://ann:a%2Fb@c@db:5433/bridle?sslmode=require')).toBe('db:5433/bridle');
  expect(nameOf('postgresql://ann@/bridle?host=/sockets')).toBe('localhost/bridle');
  expect(() => nameOf('mysql://db/bridle')).toThrow('postgres://');
});

test('only the modes that the driver warns of are spelled out', () => {
  expect(withFullVerification('postgres://db/a?sslmode=require&b=c')).toBe('postgres://db/a?sslmode=verify-full&b=c');
  for (const query of ['sslmode=disable', 'sslmode=no-verify', 'sslmode=require&uselibpqcompat=true'])
    expect(withFullVerification(`postgres://db/a?${query}`)).toBe(`postgres://db/a?${query}`);
});
