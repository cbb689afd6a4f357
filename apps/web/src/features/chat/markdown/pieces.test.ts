import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { inStrides, piecesOf } from './pieces.ts';

const long = 'word '.repeat(320).trim();
const html = (text) => renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, text));
const blocks = [
  long,
  '# Title',
  `\`\`\`js\n${long}\n\nnext\n\`\`\``,
  `\`\`\`\`\n\`\`\`\n${long}\n\nstill code\n\`\`\`\``,
  `~~~\n${long}\n\n[not]: a definition\n~~~`,
  '```inline``` code',
  `- ${long}\n\n  more of the item\n\nAfter the list`,
  '| a | b |\n| - | - |\n| 1 | 2 |',
  'See [the docs][docs].',
  '[docs]: https://example.com',
];

test('the pieces read as the whole does', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...blocks), { maxLength: 6 }), (chosen) => {
      const text = chosen.join('\n\n');
      expect(piecesOf(text).map(html).join('\n')).toBe(html(text));
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('a long answer is cut, and one long block is parsed a bounded number of times', () => {
  expect(piecesOf(Array(10).fill(long).join('\n\n'))).toHaveLength(10);
  const lengths = Array.from({ length: 2000 }, (_, index) => inStrides('x'.repeat(10_000 + index * 50)).length);
  expect(new Set(lengths).size).toBeLessThan(70);
  expect(lengths.at(-1)).toBeGreaterThan(100_000);
});
