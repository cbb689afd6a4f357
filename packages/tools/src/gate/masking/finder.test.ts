import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Finder } from './finder.ts';
import { foldLetters } from './fold.ts';

test('it finds what a plain search does, however keys overlap and whenever they are added', () => {
  const unit = fc.constantFrom('a', 'b', 'я');
  const rounds = fc.array(
    fc.tuple(fc.string({ unit, minLength: 3, maxLength: 7 }), fc.string({ unit, size: 'medium' })),
  );
  fc.assert(
    fc.property(rounds, (all) => {
      const finder = new Finder(foldLetters);
      const keys = new Set();
      let found = [];
      for (const [key, text] of all) {
        const accept = ({ start, end }) => void found.push(`${key} ${start} ${end}`);
        if (!keys.has(key)) finder.add({ key, form: key, reference: key, accept });
        keys.add(key);
        found = [];
        finder.find(text.toUpperCase());
        const expected = [...keys].flatMap((known) =>
          [...text].flatMap((_, at) => (text.startsWith(known, at) ? `${known} ${at} ${at + known.length}` : [])),
        );
        expect(found.sort()).toEqual(expected.sort());
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
