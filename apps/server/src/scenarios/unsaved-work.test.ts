import { expect, test } from 'vitest';
import { startBridle } from '../testing/index.ts';

const bridle = await startBridle();

test('sealed work opens for its author, and not for the account that sealed it', async () => {
  const [author, other] = [await bridle.account(), await bridle.account()];
  const { id } = (await other.ok('GET', '/api/accounts')).items.find(({ email }) => email === author.email);
  const entry = { key: 'a key', text: 'private' };
  const sealed = await other.ok('POST', '/api/unsaved-work/seal', { account: id, ...entry });
  expect(await author.ok('POST', '/api/unsaved-work/unseal', sealed)).toEqual(entry);
  await expect(other.ok('POST', '/api/unsaved-work/unseal', sealed)).rejects.toThrow('not sealed for your account');
});
