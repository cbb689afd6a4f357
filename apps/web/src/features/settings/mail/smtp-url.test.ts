import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromSmtpUrl, type SmtpFields, toSmtpUrl } from './smtp-url.ts';

const plain: SmtpFields = { host: 'mail.test', port: '', security: 'starttls', user: '', password: '' };

test('any user and password survive the URL', async () => {
  const text = fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: 'grapheme', minLength: 1 }));
  const security = fc.constantFrom('tls', 'starttls', 'optional');
  await fc.assert(
    fc.property(text, text, security, (user, password, security) => {
      const fields = { host: 'mail.test', port: '2525', security, user, password };
      const url = toSmtpUrl(fields);
      expect(decodeURIComponent(new URL(url).password)).toBe(password);
      expect(fromSmtpUrl(url)).toEqual({ ...fields, password: '' });
    }),
    { seed: 1 },
  );
});

test.each<[Partial<SmtpFields>, string]>([
  [{}, 'smtp://mail.test:587?requireTLS=true'],
  [{ security: 'tls', host: ' Mail.Test ' }, 'smtps://mail.test:465'],
  [{ security: 'optional', host: '::1' }, 'smtp://[::1]:25?requireTLS=false'],
])('%j is %s', (fields, url) => {
  expect(toSmtpUrl({ ...plain, ...fields })).toBe(url);
});

test.each(['smtp://mail.test', 'mail.test:25', 'a@mail.test', 'mail test', ''])('"%s" is not a host', (host) => {
  expect(() => toSmtpUrl({ ...plain, host })).toThrow('is not a host');
});

test.each([
  ['smtp://ann@mail.test', 'starttls'],
  ['smtp://ann@mail.test?requireTLS=false', 'optional'],
  ['smtp://ann@mail.test?ignoreTLS=true', 'optional'],
  ['smtp://mail.test', 'optional'],
])('%s is shown as %s', (url, security) => {
  expect(fromSmtpUrl(url).security).toBe(security);
});

test('editing keeps the port in use, and the options of the same host', () => {
  const stored = 'smtp://mail.test?name=bridle.test';
  expect(toSmtpUrl(fromSmtpUrl(stored), stored)).toBe('smtp://mail.test:587?name=bridle.test&requireTLS=false');
  expect(toSmtpUrl({ ...fromSmtpUrl(stored), host: 'other.test' }, stored)).toBe(
    'smtp://other.test:587?requireTLS=false',
  );
});
