import { parseJson } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf, prettyJson } from './long-text.ts';

test('what is shown parses back to the value', async () => {
  const property = fc.property(fc.json({ stringUnit: 'binary' }), (text) => {
    expect(JSON.stringify(JSON.parse(prettyJson(JSON.parse(text))))).toBe(text);
  });
  await fc.assert(property, { seed: 1 });
});

test('long integers keep their digits, and characters that hide or reorder text are spelled out', () => {
  expect(prettyJson(parseJson('[12345678901234567891]'))).toBe('[ 12345678901234567891 ]');
  expect(prettyJson('a\u202eb\u{e0041}')).toBe('"a\\u202eb\\udb40\\udc41"');
});

test('chunks lose nothing and split no character', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '😀'), maxLength: 60 });
  const property = fc.property(text, fc.integer({ min: 2, max: 9 }), (whole, size) => {
    const chunks = chunksOf(whole, size);
    expect(chunks.join('')).toBe(whole);
    expect(chunks.filter((chunk) => chunk.length > size || !chunk.isWellFormed())).toEqual([]);
  });
  await fc.assert(property, { seed: 1 });
});
