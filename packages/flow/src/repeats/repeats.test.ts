import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { limits } from '../limits.ts';
import { RepeatFinder } from './repeat-finder.ts';
import { restoreEvents } from './restore.ts';

const long = (seed) => `${seed}`.padEnd(limits.repeatedCharacters, '.');

function write(records) {
  const finder = new RepeatFinder();
  return records.map((record, index) => {
    const { written, keep } = finder.find(record, [index + 1]);
    keep();
    return JSON.stringify(written);
  });
}

const readBack = (texts) => restoreEvents(texts.map((text) => JSON.parse(text)));

test('records that are made of each other’s parts come back as they were, with each long text written once', async () => {
  const key = fc.constantFrom('a', '0', '__proto__', 'constructor', 'repeats', 'length');
  const recipe = fc.record({ keys: fc.option(fc.tuple(key, key)), parts: fc.tuple(fc.nat(), fc.nat()) });
  await fc.assert(
    fc.property(fc.array(recipe, { maxLength: 7 }), fc.array(fc.nat(), { maxLength: 6 }), (recipes, picks) => {
      const pool = [long('one'), long('two'), null, [{ at: ['value'], of: [1, 'value'] }]];
      for (const { keys, parts } of recipes) {
        const items = parts.map((index) => pool[index % pool.length]);
        pool.push(keys ? Object.fromEntries(keys.map((name, index) => [name, items[index]])) : items);
      }
      const records = picks.map((index) => ({ value: pool[index % pool.length] }));
      const texts = write(records);
      const unchanged = readBack(texts).every((one, index) => JSON.stringify(one) === JSON.stringify(records[index]));
      expect(unchanged).toBe(true);
      expect(texts.join().split('"one').length).toBeLessThanOrEqual(2);
      // As a run that is loaded goes on to find them.
      expect(write(readBack(texts)).join() === texts.join()).toBe(true);
    }),
    { seed: 10, numRuns: 200 },
  );
});

test('the stored form stays readable', () => {
  const stored = [
    '{"input":{"items":[1,2],"text":"hi"}}',
    '{"value":{"list":[null],"again":null},"repeats":[{"at":["value","list",0],"of":[1,"input","items"]},{"at":["value","again"],"of":[2,"value","list"]}]}',
  ];
  expect(readBack(stored)[1]).toEqual({ value: { list: [[1, 2]], again: [[1, 2]] } });
});

test('a record that was refused is not referred to', () => {
  const finder = new RepeatFinder();
  const value = [long('a')];
  finder.find({ value }, [1]);
  expect(finder.find({ other: value }, [1]).written.repeats).toBeUndefined();
});

test('long texts that differ in one character stay apart', () => {
  const [first, second] = ['a', 'b'].map((letter) => `${'.'.repeat(100)}${long(letter)}`);
  const texts = write([{ value: first }, { value: second }, { value: first }]);
  expect(texts.map((text) => JSON.parse(text).repeats)).toEqual([
    undefined,
    undefined,
    [{ at: ['value'], of: [1, 'value'] }],
  ]);
});
