import { expect, test, vi } from 'vitest';
import { prepareBuiltIn } from '../../testing/call-built-in.ts';

test('what is shown is what is saved, in the second half', async () => {
  const saveDownload = vi.fn(async () => 'file_1');
  const send = await prepareBuiltIn('create_download', { name: 'Café.CSV', content: 'é,=1' }, { saveDownload });
  expect([send.request, saveDownload.mock.calls]).toEqual([{ name: 'Café.CSV', content: "é,'=1" }, []]);
  expect(await send()).toEqual({ id: 'file_1', name: 'Café.CSV', bytes: 6, url: '/api/downloads/file_1' });
  expect(saveDownload).toHaveBeenCalledWith({ ...send.request, mediaType: 'text/csv' });
});

test('a file may be as large as the limit', async () => {
  const values = { name: 'a.md', content: 'é'.repeat(50_000) };
  expect((await prepareBuiltIn('create_download', values)).request).toEqual(values);
});

test.each([
  ['../a.txt', '', 'plain file name'],
  ['a\\b.txt', '', 'plain file name'],
  ['a\u202egnp.txt', '', 'direction'],
  ['a\n.txt', '', 'control'],
  ['.txt', '', 'dot'],
  ['a.exe', '', 'must end in'],
  ['a.json', '{"a": 1,}', 'line 1'],
  ['a.txt', 'é'.repeat(50_001), '100002 bytes'],
  ['a.csv', `=${'1'.repeat(99_999)}`, '100001 bytes'],
  ['a.csv', 'sep=|\na|=1', 'sep='],
  ['a.txt', '\0', 'not text'],
])('refusal %# comes beforehand', async (name, content, message) => {
  await expect(prepareBuiltIn('create_download', { name, content })).rejects.toThrow(message);
});
