import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ExactInteger } from '../json/exact-number.ts';
import { compileShape, estimateTokens, hidesFields, isShown, sampleFields, shape } from './index.ts';

const apply = (given, body) => compileShape(shape.parse(given))(body);
const derive = (op, of, body) => apply({ derive: { result: { op, of } } }, body).result;
const seeded = { seed: 4, numRuns: 300 };
const leaves = (fields) => fields.flatMap((field) => (field.children.length ? leaves(field.children) : [field]));
const order = {
  id: 7,
  items: [
    { name: 'Lamp', price: 0.1, tags: ['a', 'b'] },
    { name: 'Bulb', price: '0.2', tags: [], gift: true },
  ],
  payment: { card: '4242' },
};

describe('compileShape', () => {
  test.each([
    [{}, 'text', 'text'],
    [{ show: ['id', 'items[].name'], limit: { items: 1 } }, order, { id: 7, items: [{ name: 'Lamp' }] }],
    [{ show: ['items[].tags'], limit: { 'items[].tags': 1 } }, order, { items: [{ tags: ['a'] }, { tags: [] }] }],
    [{ show: ['payment', 'items'] }, order, {}],
    [{ show: ['payment.*'], limit: { items: 1 } }, order, { payment: { card: '4242' } }],
    [{ show: ['a.*'], limit: { 'a.b[]': 1 } }, { a: { b: [1, 2], c: 3 }, d: 4 }, { a: { b: [1], c: 3 } }],
    [{ show: ['grid[][]'], limit: { 'grid[][]': 1 } }, { grid: [[1, 2], [{ a: 1 }]] }, { grid: [[1], [null]] }],
    [{ show: ['a["odd.key"]'] }, { a: { 'odd.key': 1, odd: { key: 2 } } }, { a: { 'odd.key': 1 } }],
    [{ show: ['[].a'], limit: { '': 2 } }, [{ a: 1, b: 2 }, 'stray', { a: 3 }], [{ a: 1 }, null]],
    [{ show: ['[].a'], derive: { n: { op: 'count', of: '[]' } } }, { a: 1 }, {}],
    [{ show: ['[]'], limit: { '[]': 1 }, derive: { n: { op: 'count', of: '' } } }, [5, 6], { items: [5], n: 2 }],
    [{ show: ['a'] }, [{ a: 1 }], {}],
    [{ show: ['*'], derive: { n: { op: 'count', of: 'a' } } }, '<html>', {}],
    [{ show: ['constructor', 'toString.*'] }, { a: 1 }, {}],
    [{ limit: { items: 0 } }, order, { ...order, items: [] }],
    [{ limit: { items: 0 } }, 'text', 'text'],
  ])('%j', (given, body, expected) => expect(apply(given, body)).toEqual(expected));

  test('keeps __proto__ as a key', () => {
    const text = '{"__proto__":{"a":[1,2]}}';
    const limit = { '["__proto__"].a': 1 };
    for (const show of [[], ['__proto__.a']]) {
      expect(JSON.stringify(apply({ show, limit }, JSON.parse(text)))).toBe('{"__proto__":{"a":[1]}}');
    }
  });

  test('passes a value exactly when its own path is shown', async () => {
    const key = fc.constantFrom('a', 'b', 'a.b', '*', '', '__proto__');
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 4 },
        fc.constant(0),
        fc.array(tie('tree'), { maxLength: 3 }),
        fc.dictionary(key, tie('tree')),
      ),
    }));
    // Each scalar is replaced by its own path, so the output says where it came from.
    const label = (value, path, all) => {
      if (Array.isArray(value)) return value.map((item) => label(item, `${path}[]`, all));
      if (value === 0) return all[all.push(path) - 1];
      return Object.fromEntries(
        Object.entries(value).map(([k, v]) => [k, label(v, `${path}[${JSON.stringify(k)}]`, all)]),
      );
    };
    const scalars = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(scalars));
    const property = fc.property(tree, tree, fc.nat(), (first, second, pick) => {
      const paths = [];
      const bodies = [label({ r: first }, '', paths), label({ r: second }, '', paths)];
      const show = ['none', ...paths.filter((_, index) => (pick >> (index % 30)) & 1)];
      for (const body of bodies) {
        const passed = scalars(apply({ show }, body));
        expect(passed.filter((path) => !show.includes(path) && !show.includes(path.replace(/\[\]$/, '')))).toEqual([]);
        expect(passed).toEqual(expect.arrayContaining(scalars(body).filter((path) => show.includes(path))));
      }
    });
    await fc.assert(property, seeded);
  });
});

describe('derived fields', () => {
  const big = (digits) => new ExactInteger(BigInt(digits));
  test.each([
    ['sum', [0.1, '0.2', null], '0.3'],
    ['sum', ['19.99', '19.99', '-.98'], '39'],
    ['sum', [1e-7, 2e-7], '3e-7'],
    ['sum', [big('9007199254740993'), 2], '9007199254740995'],
    ['sum', [], '0'],
    ['sum', [1, '1,5'], 'null'],
    ['sum', [1, ''], 'null'],
    ['sum', [1, true], 'null'],
    ['avg', [0.1, 0.2, null], '0.15'],
    ['avg', [], 'null'],
    ['min', ['10', '9.50'], '9.5'],
    ['max', [big('9007199254740992'), '9007199254740993'], '9007199254740993'],
    ['sum', ['1,200.00', '0.12345678901234567890'], '1200.1234567890123456789'],
    ['sum', ['1e9000000', 1], 'null'],
    ['avg', [1, 1, 2], '1.3333333333333333'],
    ['max', ['20.00', '1,200.00', 100], '1200'],
    ['max', ['2024-01-01T10:00:00+02:00', '2024-01-01T09:00:00Z'], '"2024-01-01T09:00:00Z"'],
    ['max', ['Ann', 'Bob'], 'null'],
    ['min', [1, '1,5'], 'null'],
    ['count', [{}, [1, 2], null], '2'],
  ])('%s of %j', (op, list, text) => expect(JSON.stringify(derive(op, 'list', { list }))).toBe(text));

  test('cover hidden values and capped items', () => {
    const given = {
      show: ['items[].name'],
      limit: { items: 1 },
      derive: { total: { op: 'sum', of: 'items[].price' } },
    };
    expect(apply(given, order)).toEqual({ items: [{ name: 'Lamp' }], total: 0.3 });
  });

  test('are null without the list or the field', () => {
    for (const body of [{}, { items: null }, { items: 'none' }]) expect(derive('count', 'items', body)).toBeNull();
    expect(derive('sum', 'items[].cost', order)).toBeNull();
    expect(derive('count', 'items[].gift', order)).toBe(1);
  });

  test('add cents exactly', async () => {
    const property = fc.property(fc.array(fc.tuple(fc.integer({ min: -1e12, max: 1e12 }), fc.boolean())), (prices) => {
      const list = prices.map(([cents, asText]) => (asText ? (cents / 100).toFixed(2) : cents / 100));
      expect(derive('sum', '[]', list)).toBe(prices.reduce((sum, [cents]) => sum + cents, 0) / 100);
    });
    await fc.assert(property, seeded);
  });
});

test.each([
  ...['a..b', '.a', 'a.', 'a[', 'a[]b', 'a.*.b', 'a*', 'a b', 'a["\\x"]'].map((path) => [
    { show: [path] },
    'not a path',
  ]),
  [{ show: ['items[0]'] }, 'Write [] for every item'],
  [{ derive: { ['__proto__']: { op: 'sum', of: 'a' } } }, 'cannot be called'],
  [{ show: [''] }, 'cannot be empty'],
  [{ limit: { 'a.*': 1 } }, 'no *'],
  [{ show: ['total.net'], derive: { total: { op: 'sum', of: 'a' } } }, 'shown already'],
  [{ show: ['[].a'], derive: { items: { op: 'count', of: '[]' } } }, 'shown already'],
])('refuses %j', (given, message) => expect(shape.safeParse(given).error.issues[0].message).toContain(message));

test('isShown follows the shaped reply', () => {
  const count = { n: { op: 'count', of: '[]' } };
  const given = shape.parse({ show: ['items[].name', 'tags', 'meta.*'], limit: { hidden: 1 }, derive: count });
  const shown = [
    [],
    ['n'],
    ['items'],
    ['items', 0, 'name'],
    ['items', 'last', 'name', 'size'],
    ['items', null, 'name'],
  ];
  for (const path of [...shown, ['tags', 1], ['meta', 'a', 'b']]) expect(isShown(given, path), `${path}`).toBe(true);
  const hidden = [['hidden'], ['items', 0, 'cost'], ['items', null, 'cost'], ['items', 0, 'size'], ['items', 'name']];
  for (const path of [...hidden, ['tags', 0, 'a'], ['n', 'a']]) expect(isShown(given, path), `${path}`).toBe(false);
  const list = shape.parse({ show: ['[].a'], derive: count });
  expect([isShown(list, ['items', 0, 'a']), isShown(list, [0, 'a'])]).toEqual([true, false]);
  expect([hidesFields(list), hidesFields(shape.parse({ limit: { a: 1 } }))]).toEqual([true, false]);
});

describe('samples', () => {
  test('merge the fields of all items', () => {
    const [, items] = sampleFields(order);
    expect(items).toMatchObject({ path: 'items', type: 'array', itemCount: 2, limitPath: 'items' });
    expect(items.children.map(({ path, type, example }) => [path, type, example])).toEqual([
      ['items[].name', 'string', 'Lamp'],
      ['items[].price', 'mixed', 0.1],
      ['items[].tags', 'array', 'a'],
      ['items[].gift', 'boolean', true],
    ]);
    expect(sampleFields([order])[0].tokens).toBe(estimateTokens([order]));
  });

  test('give paths that show their fields', () => {
    const body = [{ 'a.b': [[1], [2]], 'c d': { '*': ['x'] }, e: [[{ f: null }]] }];
    expect(apply({ show: leaves(sampleFields(body)).map(({ path }) => path) }, body)).toEqual(body);
  });
});
