import { builtInCatalog, validateFlow } from '@bridle/flow';
import { expect, test } from 'vitest';
import { blankFlow, readFlowFile } from './flow-files.ts';

const read = (content: BlobPart) => readFlowFile(new File([content], 'flow.json'));
const text = JSON.stringify(blankFlow('Café'), null, 2);

test('a new flow has no errors', () => {
  const { problems } = validateFlow(blankFlow('New'), { tools: builtInCatalog });
  expect(problems.map(({ code }) => code)).toEqual(['unreachable']);
});

test('a file with a byte order mark and Windows line ends reads as a clean one', async () => {
  expect(await read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(blankFlow('Café'));
});

test.each([
  ['{"format": 1,', 'flow.json is not valid JSON'],
  [text.replace('"format": 1', '"format": 2'), 'reads flow files with "format": 1'],
  [text.replace('"kind": "start",', ''), 'nodes[0].kind: This is required.'],
  [text.replace('"kind": "start",', '"kind": "set", "kind": "start",'), 'has nodes[0].kind twice'],
  [Uint8Array.from(text, (character) => character.charCodeAt(0)), 'not UTF-8'],
])('a bad file is refused with its cause (%#)', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});
