import { join } from 'node:path';
import { oneStep, set } from '@bridle/server/testing';
import { expect, test } from 'vitest';
import { readBundle } from './read-file.ts';
import { folderWith } from './testing/terminal.ts';

const text = JSON.stringify(oneStep(set('café')), null, 2);
const read = (content) => readBundle(join(folderWith({ 'flow.json': content }), 'flow.json'), 'It');

test('a byte order mark and CRLF change nothing', async () => {
  expect(await read(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`)).toEqual(await read(text));
});

test.each([
  [/not UTF-8.*PowerShell.*UTF-16/, Buffer.from(`\uFEFF${text}`, 'utf16le')],
  [/looks like UTF-16/, Buffer.from(text.replace('é', 'e'), 'utf16le')],
  [/not UTF-8/, Buffer.from(text, 'latin1')],
  [/is empty/, '\r\n'],
  [/merge conflict/, `{\n<<<<<<< HEAD\n${text}`],
  [/not a flow file.*format/, '{"name":"a package"}'],
])('a file that cannot be read is refused with %s', async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});
