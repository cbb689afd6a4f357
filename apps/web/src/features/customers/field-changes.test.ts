import { expect, test } from 'vitest';
import { fieldChanges, lackingFields } from './field-changes.ts';

test('only what was touched is sent, without the spaces of a paste', () => {
  const listed = [
    { name: 'kept', value: '' },
    { name: 'replaced', value: ' 007 ' },
    { name: 'removed', value: null },
  ];
  const added = [
    { name: ' plan ', value: 'gold' },
    { name: '', value: '' },
  ];
  expect(fieldChanges(listed, added)).toEqual({ replaced: '007', removed: null, plan: 'gold' });
});

test.each([
  ['', 'gold', 'no field name'],
  ['plan', ' ', '"plan" has no value'],
  ['email', 'a@shop.test', '"email" is listed twice'],
])('the row "%s" = "%s" is refused', (name, value, message) => {
  expect(() => fieldChanges([{ name: 'email', value: '' }], [{ name, value }])).toThrow(message);
});

test('no customer lacks an id', () => {
  const needs = new Map(['id', 'email', 'phone'].map((name) => [name, ['get_order']]));
  expect(lackingFields(['email'], needs)).toEqual(['phone']);
});
