import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneLine, printable, spelledOut } from './safe-text.ts';

const text = fc.string({ unit: fc.constantFrom(...'\0\x07\b\t\n\r\x1b\x7f\x85\x9b\x9d[]2Jé😀\u202e') });
const controlsIn = (shown) => [...shown].filter((sign) => sign < ' ' || (sign >= '\x7f' && sign <= '\x9f'));

test('no control code gets through, however the text is split', async () => {
  await fc.assert(
    fc.property(fc.array(text), (chunks) => {
      const whole = chunks.join('');
      expect(chunks.map(printable).join('')).toBe(printable(whole));
      expect(controlsIn(printable(whole))).toEqual([...whole].filter((sign) => '\t\n'.includes(sign)));
      expect(controlsIn(spelledOut(whole) + oneLine(whole, 5))).toEqual([]);
    }),
    { seed: 5 },
  );
});

test('what is invisible is spelled out, and the rest is kept', () => {
  expect(spelledOut('é😀\u202e\u200b\r\u{e0041}')).toBe('é😀<U+202E><U+200B><U+000D><U+E0041>');
});
