import { expect, test } from 'vitest';
import { completionsAfter } from './completion.ts';
import { variableFor } from './variables.ts';

const variables = [
  { path: ['order'], value: { id: 'A', lines: [{ sku: 'x', 'unit price': 2 }] } },
  { path: ['user'], outline: { email: null } },
];
const offered = (text) => completionsAfter(text, variables).options.map(({ label }) => label);

test.each([
  'return order.lines[i].',
  'order?.lines?.at(-1)?.s',
  'const { id, lines } = order;\nfor (const line of lines) sum += line.',
  'const all = order["lines"]\n  .filter((a) => f(a))\n  .map(async (line, i) => ({ ...x, n: line.',
  'order.lines.reduce((sum, $l) => sum + $l.',
  'Object.groupBy(order.lines, (user) => user.',
])('the fields of a line follow %j', (text) => {
  expect(offered(text)).toEqual(['sku', 'unit price']);
});

test('schemas, types and globals complete too, and what is unknown does not', () => {
  expect([offered('user.'), offered('order.lines.map(f)[0].'), offered('x.order.')]).toEqual([['email'], [], []]);
  expect(['order.id.', 'order.lines.', 'Math.', 'crypto.', '[...or'].map(offered)).toEqual(
    ['toUpperCase', 'flatMap', 'round', 'createHash', 'order'].map((label) => expect.arrayContaining([label])),
  );
});

test('a picked field gets a free name, or the one that it has', () => {
  const given = { id: '{{ a.id }}' };
  const references = ['a.id', 'b.id', 'a.lines[0]', 'a["unit price"]', 'get-order', 'a.class'];
  expect(references.map((each) => variableFor(each, given))).toEqual([
    'id',
    'id_2',
    'lines',
    'unitPrice',
    'getOrder',
    'value',
  ]);
});
