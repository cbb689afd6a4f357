import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Finder } from './finder.ts';
import { foldLetters, foldText } from './fold.ts';

test('it finds what a plain search does, however keys overlap and whenever they are added', async () => {
  const unit = fc.constantFrom('a', 'b', 'я');
  const rounds = fc.array(
    fc.tuple(fc.string({ unit, minLength: 3, maxLength: 7 }), fc.string({ unit, size: 'medium' })),
  );
  await fc.assert(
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

test('sampling a text misses no long key, however it is spaced', async () => {
  const keys = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...'abcs'), minLength: 6, maxLength: 24 }), {
    minLength: 1,
    maxLength: 3,
  });
  const filler = fc.string({ unit: fc.constantFrom(...'axyzÉ’ ', '-'.repeat(20)), maxLength: 30 });
  const places = fc.array(fc.tuple(filler, fc.nat(), fc.constantFrom('', '', ' ', '....'), fc.boolean()));
  await fc.assert(
    fc.property(keys, places, (all, parts) => {
      const finder = new Finder(foldLetters);
      const found = [];
      for (const key of all) finder.add({ key, form: key, reference: key, accept: () => void found.push(key) });
      const written = parts.map(([before, index, gap, isGerman]) => {
        const key = all[index % all.length];
        return before + [...(isGerman ? key.replaceAll('ss', 'ß') : key)].join(gap);
      });
      finder.find(written.join(''));
      const folded = foldText(written.join(''));
      const expected = all.flatMap((key) => [...folded].flatMap((_, at) => (folded.startsWith(key, at) ? key : [])));
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 1000 },
  );
});
