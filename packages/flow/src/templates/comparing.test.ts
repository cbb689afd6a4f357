import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../json/parse-json.ts';
import { fill, holds } from '../testing/fill-template.ts';
import { equals } from '../values/equality.ts';
import { compileTemplate } from './template.ts';

describe('ordering', () => {
  test.each([
    ['"20.00"', '"100.00"'],
    ['20', '"1,200.00"'],
    ['"999,999.99"', '"1,000,000"'],
    ['"99,999.00"', '"1,20,000.00"'],
    ['" -5 "', '"+.5"'],
    ['"9"', '"010"'],
    ['"9007199254740992"', '"9007199254740993"'],
    ['0.1', '0.10000000000000000001'],
    ['-1e400', '"-1e399"'],
    ['0', '1e-400'],
    ['"2024-01-01T10:00:00+02:00"', '"2024-01-01T09:00:00Z"'],
    ['"2024-01-01"', '"2024-01-01 00:00:01+00"'],
    ['"2024-01-01T00:00:00.0001Z"', '"2024-01-01T00:00:00.0002Z"'],
    ['"Wed, 31 Jan 2024 10:00:00 GMT"', '"Thu, 01 Feb 2024 10:00:00 +0100"'],
    ['1700000000', '"2024-01-01"'],
    ['"2023-01-01"', '"1700000000"'],
    ['"2024-09"', '"2024-10"'],
    ['"9:30"', '"10:00"'],
    ['"apple"', '"banana"'],
    ['"INV-0012"', '"INV-0013"'],
    ['"3M"', '"Room 101"'],
    ['"2023-117"', '"2024-001"'],
    ['"+1 555-555-0099"', '"+1 555-555-0100"'],
    ['"12-A"', '"12-B"'],
    ['"02-01"', '"03-05"'],
    ['"2024"', '"2024-03-05T10:20:30Z"'],
  ])('%s comes before %s, in every place that orders', (first, second) => {
    const values = parseJson(`{"a":${first},"b":${second},"list":[${second},${first}]}`);
    const tests = ['a < b', 'a <= b', 'b > a', 'b >= a', 'a > b', 'a >= b', 'b < a', 'a < a'];
    expect(tests.filter((when) => holds(when, values))).toEqual(tests.slice(0, 4));
    expect(fill('{% if a < b %}1{% endif %}{% unless a > b %}2{% endunless %}', values)).toBe('12');
    expect(fill('{{ list | sort | first }}', values)).toBe(values.list[1]);
    expect(fill('{{ list | find_index_exp: "x", "x < b" }}', values)).toBe(1);
  });

  test('"now" is a time beside a time', () => {
    expect(['"2027-01-01" < "now"', '"2027-01-03" < "now"', '"now" < "zoo"'].map((when) => holds(when))).toEqual([
      true,
      false,
      true,
    ]);
  });

  test.each([
    [undefined, 20, /value of x.a is missing, which cannot be ordered against 20.*default.*!= nil/],
    [null, 20, /value of x.a is null.*default/],
    ['', 20, /x.a is ""/],
    ['n/a', '20', /x.a is "n\/a"/],
    ['1,5', 20, /x.a is "1,5".*parse_number/],
    ['1,200', 20, /x.a is "1,200".*parse_number/],
    ['1.200,50', '20,00', /x.a is "1.200,50".*parse_number/],
    ['$100.00', '$20.00', /x.a is "\$100.00".*parse_number/],
    ['100 EUR', '20 EUR', /parse_number/],
    ['USD 100', 'USD 20', /parse_number/],
    ['01/02/2024', '03/01/2023', /ISO 8601/],
    ['01-02-2024', '03-01-2023', /ISO 8601/],
    ['01-2024', '12-2023', /ISO 8601/],
    ['2024-1-5', '2024-1-10', /ISO 8601/],
    ['5-Jan-24', '1-Feb-24', /ISO 8601/],
    ['100.-', '20.-', /parse_number/],
    ['Jan 5, 2024', 'February 1st, 2024', /ISO 8601/],
    ['9:30 AM', '10:00 AM', /ISO 8601/],
    ['1.10.0', '1.9.0', /cannot be ordered/],
    [2024, '2024-01-01', /x.a is 2024.*Unix seconds/],
    [1700000000000, '2024-01-01', /Unix seconds/],
    [[1], 0, /x.a is a list.*size/],
    [{}, 0, /x.a is an object/],
    [true, 0, /x.a is true/],
  ])('%j against %j has no meaning, and fails', (a, b, message) => {
    const x = a === undefined ? { b } : { a, b };
    for (const when of ['x.a > x.b', 'x.a <= x.b']) expect(() => holds(when, { x })).toThrow(message);
    expect(() => holds('x.b < x.a', { x })).toThrow(/cannot be ordered/);
    expect(() => fill('{% unless x.a > x.b %}{% endunless %}', { x })).toThrow(message);
    expect(() => fill('{{ l | reject_exp: "x", "x.a > x.b" }}', { l: [x] })).toThrow(message);
    expect(() => fill('{{ l | sort: "a" }}', { l: [x, { a: b }] })).toThrow(/an item's a is .*sort_natural/);
  });

  test('a guard keeps the rest of a condition from being evaluated', () => {
    const list = [{ n: 5 }, { n: null }, {}, { n: 1 }];
    const each = (when) => list.map((a) => holds(when, { a }));
    expect(each('a.n != nil and a.n > 3')).toEqual([true, false, false, false]);
    expect(each('a.n == nil or a.n > 3')).toEqual([true, true, true, false]);
    expect(each('a and a.n and (a.n | plus: 1) > 3')).toEqual([true, false, false, false]);
    expect(each('(a.n | default: 0) < 3')).toEqual([false, true, true, true]);
    expect(fill('{{ list | where_exp: "a", "a.n != nil and a.n > 3" }}', { list })).toEqual([{ n: 5 }]);
    expect(fill('{{ a.n != nil and a.n > 3 }}', { a: {} })).toBe(false);
    expect(() => fill('{{ list | where_exp: "a", "b.ids contains a.n" }}', { list, b: {} })).toThrow(/b.ids/);
  });

  test('a fault is the caller’s when it reads only input, and never quotes a protected value', () => {
    expect(() => holds('input.n > 3', { input: {} })).toThrow(expect.objectContaining({ code: 'invalid_input' }));
    const customer = { age: 'hunter2', n: '1,5' };
    for (const source of [
      '{% if customer.age > 3 %}{% endif %}',
      '{% case 1.5 %}{% when customer.n %}{% endcase %}',
      '{{ (l | where_exp: "x", "x > customer.age") }}',
      '{{ l[customer.age] }}',
    ]) {
      const inGate = { values: { customer, l: [1] }, now: 0, onProtected() {} };
      expect(() => compileTemplate(source, []).fill(inGate)).toThrow(/^(?!.*(hunter2|1,5)).*customer\./);
    }
    expect(() => holds('customer.n > 3', { customer })).toThrow('customer.n is "1,5"');
  });

  test('a list of names is sorted even if some look like numbers, and a list of amounts is not', () => {
    const list = ['Zoom', '7up', 'Apple', '1984', '3M', 'Bosch', 'eBay'];
    expect(fill('{{ list | sort }}', { list })).toEqual(['1984', '3M', '7up', 'Apple', 'Bosch', 'Zoom', 'eBay']);
    expect(() => fill('{{ list | sort }}', { list: ['$100', '$20', 'free'] })).toThrow(/cannot be ordered/);
    expect(() => fill('{{ list | sort }}', { list: ['a', 'b', null] })).toThrow(/is null/);
  });

  test('sort_natural takes any values, and at_least and at_most take numerals and times', () => {
    const list = ['b', null, '100', 'A', 20, '$5', '2024-01-01'];
    expect(fill('{{ list | sort_natural }}', { list })).toEqual([20, '100', '2024-01-01', '$5', 'A', 'b', null]);
    expect(
      fill(['{{ "100.00" | at_most: "20.00" }}', '{{ 5 | at_least: "1,200.00" }}', '{{ a | at_least: b }}'], {
        a: '2024-01-01T10:00+02:00',
        b: '2024-01-01T09:00Z',
      }),
    ).toEqual([20, 1200, '2024-01-01T09:00Z']);
    expect(() => fill('{{ nil | at_least: 1 }}')).toThrow(/needs a number, and was given null/);
  });
});

describe('equality', () => {
  test.each([
    ['"123"', '123', true],
    ['"1,200.50"', '1200.5', true],
    ['"9007199254740993"', '9007199254740993', true],
    ['1e21', '1000000000000000000000', true],
    ['{"a":[1],"b":2}', '{"b":"2","a":[1.0]}', true],
    ['"2024-01-01"', '"2024-01-01T00:00:00Z"', true],
    ['"007"', '"7"', false],
    ['"1.0"', '"1"', false],
    ['"2024-01-01"', '"2024-01-01T00:00:00+01:00"', false],
    ['9007199254740992', '9007199254740993', false],
    ['0.1', '0.10000000000000000001', false],
    ['""', '0', false],
    ['null', '0', false],
    ['"true"', 'true', false],
    ['[1]', '[1,2]', false],
  ])('%s equals %s: %s, in every place that compares', (first, second, expected) => {
    const values = parseJson(`{"a":${first},"b":${second},"as":[${first}],"rows":[{"k":${first}},{"k":${second}}]}`);
    const tests = [
      'a == b',
      'b == a',
      'not (a != b)',
      'as contains b',
      '(rows | where: "k", b | size) == 2',
      '(rows | reject: "k", a) == empty',
      '(rows | find_index: "k", b) == 0',
      '(rows | where_exp: "r", "r.k == b" | size) == 2',
      '(rows | uniq: "k" | size) == 1',
      '(rows | group_by: "k" | size) == 1',
      '(rows | group_by_exp: "r", "r.k" | size) == 1',
    ];
    expect(tests.filter((when) => holds(when, values) !== expected)).toEqual([]);
    expect(fill('{% case a %}{% when "x", b %}true{% else %}false{% endcase %}', values)).toBe(String(expected));
  });

  test.each([
    ['1,5', 1.5],
    ['1,200', 1200],
    ['1.200,50', 1200.5],
  ])('%j may or may not equal %d, and equals no other number', (text, number) => {
    for (const when of ['text == n', 'texts contains n', 'numbers contains text', '(texts | has: "", n)']) {
      const test = (n) => holds(when, { text, n, texts: [text], numbers: [n] });
      expect(() => test(number)).toThrow(/cannot be compared.*parse_number/);
      expect(test(2)).toBe(false);
    }
    expect(holds('text == text', { text })).toBe(true);
  });

  test('empty, blank and contains keep their meaning', () => {
    const values = { none: [], space: ' ', object: { key: 1 }, text: 'null 12' };
    const held = ['none == empty', 'space == blank', 'gone == blank', 'object contains "key"', 'text contains 12'];
    const others = ['space == empty', 'gone == empty', 'object contains "size"', 'text contains nil'];
    expect([...held, ...others].filter((when) => holds(when, values))).toEqual(held);
  });

  test('an indexed search finds what a search of every item finds', async () => {
    const value = fc.constantFrom(1, '1', '1.0', '01', 2, 'a', '', null, true, 'true', [1], ['1'], '[1]', { a: 1 });
    const source = `{% for w in wanted %}{{ rows | where: "k", w | map: "i" }}{{ (rows | map: "k") contains w }}{{
      rows | where_exp: "r", "w == r.k and r.i >= 0" | map: "i" }}{% endfor %}`;
    await fc.assert(
      fc.property(fc.array(value, { minLength: 14, maxLength: 30 }), fc.array(value), (keys, wanted) => {
        const expected = wanted.map((w) => {
          const found = keys.flatMap((k, i) => (equals(k, w) ? [i] : []));
          return `[${found}]${found.length > 0}[${found}]`;
        });
        expect(fill(source, { rows: keys.map((k, i) => ({ k, i })), wanted })).toBe(expected.join(''));
      }),
      { seed: 3, numRuns: 50 },
    );
  });

  test('a filter in a loop follows all that it reads', () => {
    const list = Array.from({ length: 20 }, (_, index) => index);
    const source = `{% for a in (1..4) %}{% assign b = a | divided_by: 4 | floor %}{{ list | where_exp: "x", "x < b" | size }}{{
      list | where_exp: "x", "x < forloop.index" | size }}{{ list | slice: b | first }} {% endfor %}`;
    expect(fill(source, { list })).toBe('010 020 030 141 ');
  });
});

describe('a masked value', () => {
  const plan = '[redacted:customer.plan]';
  const values = { plan, text: `For ${plan} users`, rows: [{ plan: 'Free' }, { plan }], key: '[redacted:secrets.KEY]' };

  test('a marker is not disguised as a digest', () => {
    for (const value of ['plan | sha256', 'text | hmac_sha256: "k"', 'rows | sha256', 'plan | base64_encode'])
      expect(fill(`{{ ${value} }}`, values)).toBe(plan);
    expect(fill('{{ text | base64_encode }}', values)).toBe(btoa(values.text));
  });

  test.each([
    'plan == "Business"',
    '"Business" != plan',
    'plan > 3',
    'text contains "Business"',
    '(text | upcase) == "X"',
    '(plan | slice: 0, 2) == "Bu"',
    '(gone | default: (plan | truncate: 3)) == "Bu"',
    '(rows | map: "plan") contains "Free"',
    'rows[1] == rows[0]',
    'rows | where: "plan", "Business"',
    'rows | find_exp: "r", "r.plan == text"',
    'rows | group_by: "plan"',
    'rows | uniq: "plan"',
    'rows | sort: "plan"',
    'rows | sort_natural: "plan"',
    'rows | reverse | sum: "plan"',
    'plan | plus: 1',
    'plan | remove: "[" | times: 2',
    '1 | at_most: plan',
    'plan | money: "EUR"',
    'plan | parse_number: "en"',
    'plan | date: "%F"',
  ])('fails %s, and names the field and the remedy', (expression) => {
    const message = expect.stringMatching(/customer.plan is masked.*Mark the field "plan" as visible under Customers/i);
    expect(() => holds(expression, values)).toThrow(expect.objectContaining({ code: 'masked_value', message }));
  });

  test('fails a case, and has no remedy when it is a secret', () => {
    expect(() => fill('{% case plan %}{% when "Free" %}{% endcase %}', values)).toThrow(/visible/);
    expect(() => holds('key == "x"', values)).toThrow(/secrets.KEY is masked.*A secret is always masked.$/);
  });

  test.each(['slice: -4', 'slice: 2, 3', 'first', 'last', 'split: ":" | last', 'truncate: 3, ""', 'remove: "["'])(
    'comes whole out of %s, so that a later comparison fails too',
    (filters) => {
      expect(fill(`{{ plan | ${filters} }}`, values)).toBe(plan);
      const source = `{% assign part = plan | ${filters} %}{% if part == "Bu" %}{% endif %}`;
      expect(() => fill(source, values)).toThrow(expect.objectContaining({ code: 'masked_value' }));
    },
  );

  test('leaves the text around it to be cut, and can be replaced as a whole', () => {
    const sources = ['{{ text | split: " " }}', '{{ text | truncate: 9 }}', '{{ text | replace: plan, "all" }}'];
    expect(fill(sources, values)).toEqual([['For', plan, 'users'], `For ${plan}...`, 'For all users']);
  });

  test('may be written, and tested for being there', () => {
    expect(fill('{{ text | prepend: "> " }}', values)).toBe(`> For ${plan} users`);
    const tests = ['plan', 'plan != nil', 'plan != ""', '(plan | strip) != blank', '(rows | reject: "plan", nil)'];
    expect(tests.filter((when) => !holds(when, values))).toEqual([]);
  });
});
