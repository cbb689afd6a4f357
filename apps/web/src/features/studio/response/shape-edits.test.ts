import { compileShape, sampleFields } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  allFields,
  beyondSample,
  derivablePaths,
  isSwitchedOn,
  withDerived,
  withEverything,
  withField,
  withoutEntry,
} from './shape-edits.ts';

const sample = {
  id: 'a',
  id_2: 'b',
  'odd.key': 'c',
  tags: ['d'],
  items: [{ name: 'e', price: '1.5', more: { cost: 7 } }],
};
const fields = sampleFields(sample);
const rows = allFields(fields);
const showing = (...show) => ({ show, limit: {}, derive: { count: { op: 'count', of: 'items' } } });

test('whatever is switched, a value passes the gate just when its switch is on', async () => {
  const flips = fc.array(fc.tuple(fc.constantFrom(...rows), fc.boolean()));
  const property = fc.property(
    fc.subarray(['*', 'items.*', 'items[].more.*', 'tags[]']),
    flips,
    fc.boolean(),
    (show, switched, derives) => {
      let shape = { ...showing(...show), ...(!derives && { derive: {} }) };
      for (const [field, isOn] of switched) {
        shape = withField(shape, fields, field, isOn);
        expect(isSwitchedOn(shape, field)).toBe(isOn);
      }
      const passed = allFields(sampleFields(compileShape(shape)(sample))).map(({ path }) => path);
      for (const leaf of rows.filter(({ children }) => children.length === 0))
        expect(passed.includes(leaf.path)).toBe(isSwitchedOn(shape, leaf));
    },
  );
  await fc.assert(property, { seed: 4 });
});

test('taking away the last thing that passes leaves nothing, never everything', () => {
  const one = { show: ['id'], limit: {}, derive: {} };
  const emptied = [withField(one, fields, fields[0], false), withoutEntry(one, 'id'), withDerived(showing(), {})];
  for (const shape of emptied) {
    expect(compileShape(shape)(sample)).toEqual({});
    expect(compileShape(withEverything(shape, true))(sample)).toEqual(sample);
  }
});

test('a derived field hides nothing that was shown', () => {
  const shape = withDerived({ show: [], limit: {}, derive: {} }, showing().derive);
  expect(compileShape(shape)(sample)).toEqual({ ...sample, count: 1 });
});

test('switching on an object names its fields, so that a new one stays hidden', () => {
  const shape = withField(showing(), fields, fields.at(-1), true);
  expect(shape.show).toEqual(['items[].name', 'items[].price', 'items[].more.cost']);
});

test('paths and caps without a row are listed', () => {
  const shape = { ...showing('id', 'gone', 'items.*'), limit: { items: 1, lines: 2 } };
  expect(beyondSample(shape, fields)).toEqual({ shown: ['gone', 'items.*'], capped: ['lines'] });
});

test('numbers sent as strings can be summed', () => {
  expect(derivablePaths(fields)).toEqual({ lists: ['tags', 'items'], numbers: ['items[].price', 'items[].more.cost'] });
});
