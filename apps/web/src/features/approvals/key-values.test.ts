import { expect, test } from 'vitest';
import { keyValues } from './key-values.ts';

const shown = (all, filled) => keyValues({ arguments: all, filled }).map(({ name, text }) => `${name} ${text}`);
const request = { method: 'POST', url: 'https://a.example', headers: { x: '1' }, body: { to: { id: 7 }, fee: 2 } };

test('a model’s call is told by the values that it chose', () => {
  expect(shown(request, [['body', 'to', 'id'], ['headers', 'x'], ['gone']])).toEqual(['to.id 7', 'headers.x 1']);
  expect(shown({ ids: [1, 2], note: null, body: '' }, [['ids'], ['note'], ['body']])).toEqual([
    'ids 1, 2',
    'note null',
    'body ""',
  ]);
});

test('a step’s call is told by its values, and then its URL', () => {
  expect(shown(request, null)).toEqual(['to.id 7', 'fee 2', 'url https://a.example']);
  expect(shown({ method: 'card', amount: 5 }, null)).toEqual(['method card', 'amount 5']);
});

test('a file is told by its name', () => {
  const body = { file: `file_${'a'.repeat(32)}`, name: 'a.csv', type: 'text/csv', bytes: 7 };
  for (const filled of [null, Object.keys(body).map((field) => ['body', field])])
    expect(keyValues({ arguments: { body }, filled })).toEqual([{ name: 'body', text: 'a.csv' }]);
});
