import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { callBuiltIn, prepareBuiltIn } from '../../testing/call-built-in.ts';

const split = (text, options = {}) => callBuiltIn('text_split', { text, ...options }) as Promise<string[]>;
const graphemes = (text: string) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
const visible = (text: string) => graphemes(text).filter((character) => character.trim());

test.each([
  ['One. Two.\n\nThree. Four.', { size: 20 }, ['One. Two.', 'Three. Four.']],
  ['\uFEFFOne. Two.\r\n\r\nThree. Four.\r\n', { size: 20 }, ['One. Two.', 'Three. Four.']],
  ['One two. Three four five.', { size: 20 }, ['One two.', 'Three four five.']],
  ['Go on. Ask Dr. Lee now.', { size: 18 }, ['Go on.', 'Ask Dr. Lee now.']],
  ['alpha beta gamma', { size: 10 }, ['alpha beta', 'gamma']],
  ['abcdefgh', { size: 3 }, ['abc', 'def', 'gh']],
  ['今天下雨。明天晴天。', { size: 8 }, ['今天下雨。', '明天晴天。']],
  ['a👨‍👩‍👧b', { size: 2 }, ['a', '👨‍👩‍👧', 'b']],
  ['aa bb cc dd ee', { size: 8, overlap: 3 }, ['aa bb cc', 'cc dd ee']],
  ['abcdefgh', { size: 4, overlap: 2 }, ['abcd', 'cdef', 'efgh']],
  ['a,, b', { separator: ',' }, ['a', '', ' b']],
  ['a\r\nb\r\n', { separator: '\n' }, ['a', 'b']],
  ['a.b c d', { separator: '.', size: 3 }, ['a', 'b c', 'd']],
  [' \n', {}, []],
  ['', { separator: ',' }, []],
])('splits %j with %j', async (text, options, pieces) => expect(await split(text, options)).toEqual(pieces));

const units = [
  'a',
  'word',
  ' ',
  ' ',
  '. ',
  '\n',
  '\r\n',
  '\n\n',
  '語',
  '。',
  '👨‍👩‍👧',
  '🇫🇷',
  'e\u0301',
  ' \u0301',
  'กำ',
  '\u00a0',
];
const texts = fc.array(fc.constantFrom(...units), { maxLength: 80, size: 'max' }).map((parts) => parts.join(''));

test('no piece is empty or too long, and no character is cut or lost', async () => {
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (text, size) => {
    const pieces = await split(text, { size });
    expect(pieces.flatMap(visible)).toEqual(visible(text));
    expect(pieces.filter((piece) => !piece || (piece.length > size && graphemes(piece).length > 1))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('with overlap, each piece repeats at most that much and moves on', async () => {
  // No character comes twice, so what is repeated can be told from what is new.
  const gaps = fc.array(fc.constantFrom('', '', '', '\u0301', ' ', ' ', '\r\n\r\n'), { maxLength: 80, size: 'max' });
  const property = fc.asyncProperty(gaps, fc.integer({ min: 2, max: 30 }), fc.nat(), async (between, size, seed) => {
    const text = between.map((gap, index) => String.fromCodePoint(0x4e00 + index) + gap).join('');
    const overlap = seed % size;
    const pieces = await split(text, { size, overlap });
    let end = 0;
    for (const piece of pieces) {
      const start = text.indexOf(piece);
      expect(piece.length).toBeLessThanOrEqual(size);
      expect(end - start).toBeLessThanOrEqual(overlap);
      expect(start + piece.length).toBeGreaterThan(end);
      end = start + piece.length;
    }
    expect([...new Set(pieces.flatMap(visible))]).toEqual(visible(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('refuses an overlap that leaves no room, and a result past the limit', async () => {
  await expect(prepareBuiltIn('text_split', { text: 'a', overlap: 1000 })).rejects.toThrow('less than size (1000)');
  await expect(split(','.repeat(2_000_000), { separator: ',' })).rejects.toMatchObject({ code: 'too_large' });
});
