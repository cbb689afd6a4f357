import { expect, test } from 'vitest';
import { namesCredential } from './credential-names.ts';

const certainties = ['standard', 'likely', 'possible'];

test.each([
  ['standard', 'Authorization proxy-authorization Cookie set-cookie'],
  ['likely', 'x-api-key apiKey x-hub-signature-256 x-auth x-auth-user x-next-token client_secret Password jwt x-sig'],
  ['possible', 'idempotency-key x-session-id x-author passport keyword pwd otp cardNumber connection_string'],
  ['possible', 'x'.repeat(200)],
  ['none', 'message content-type x-github-event x-request-id design email order_id footprint'],
])('%s: %s', (surest, names) => {
  const expected = surest === 'none' ? [] : certainties.slice(certainties.indexOf(surest));
  for (const name of names.split(' '))
    expect(
      certainties.filter((certainty) => namesCredential(name, certainty)),
      name,
    ).toEqual(expected);
});
