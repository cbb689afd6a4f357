import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../json/parse-json.ts';
import { fill, holds } from '../testing/fill-template.ts';
import { compileCondition, compileTemplate } from './template.ts';

describe('values', () => {
  test('one output keeps its type, and inside text an object is JSON', () => {
    const a = { list: [1, { b: null }], no: false };
    expect(fill({ all: '{{ a }}', no: '{{ a.no }}', text: 'x{{ a.list }}' }, { a })).toEqual({
      all: a,
      no: false,
      text: 'x[1,{"b":null}]',
    });
    expect(fill('{{ a.list | join: ";" | append: a.list[1] }}', { a })).toBe('1;{"b":null}{"b":null}');
  });

  test('data is never evaluated again, whatever it holds', async () => {
    const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('{{ other }}', '{% if 1 %}', '"}', '$&'));
    await fc.assert(
      fc.property(text, (x) => {
        expect(fill({ a: '{{ x }}', b: ['<{{ x }}>'] }, { x, other: 'leak' })).toEqual({ a: x, b: [`<${x}>`] });
      }),
      { seed: 1 },
    );
    for (const source of ['{{ list | where_exp: "i", x }}', '{{ (list | where_exp: "i", x) }}']) {
      expect(compileTemplate(source, []).faults()[0].detail).toMatch(/two quoted texts/);
      expect(() => fill(source, { list: [1], x: 'i' })).toThrow(/two quoted texts/);
    }
  });

  test('what is missing fails by name, and nothing of JavaScript is reachable', () => {
    expect(() => fill('{{ a.b }}', { a: {} })).toThrow(/value reads a.b, which is missing/);
    expect(() => fill('{{ a.b.c }}', { a: { b: null } })).toThrow(/a.b.c, which is missing/);
    expect(() => fill('{{ gone.text }}')).toThrow(/gone, which was skipped/);
    expect(() => fill('{% assign x = a.b %}{{ x }}', { a: {} })).toThrow(/a.b, which is missing/);
    expect(() => fill('{{ a.constructor }}', { a: {} })).toThrow(/missing/);
    expect(() => fill('{% include "/etc/hostname" %}')).toThrow(/include/);
    expect(fill('{% if a.b %}yes{% else %}no{% endif %}', { a: {} })).toBe('no');
  });

  test('default replaces only what is missing or null, and joins branches either way round', () => {
    for (const kept of [false, 0, '', []]) expect(fill('{{ a | default: 1 }}', { a: kept })).toEqual(kept);
    expect(fill('{{ a | default: 1 }}', { a: null })).toBe(1);
    const join = '{{ a.text | default: b.text | default: c.text }}';
    for (const name of ['a', 'b', 'c']) expect(fill(join, { [name]: { text: name } })).toBe(name);
    expect(() => fill(join)).toThrow(/reads c, which was skipped/);
  });

  test('large integers print, compare and add exactly', () => {
    const values = parseJson('{"id":9007199254740993,"same":9007199254740993,"near":9007199254740992}');
    const filled = fill(
      ['{{ id }}', '#{{ id }}', '{{ id | plus: 2 }}', '{{ id | minus: near }}', '{{ id | json }}'],
      values,
    );
    expect(JSON.stringify(filled)).toBe('[9007199254740993,"#9007199254740993",9007199254740995,1,"9007199254740993"]');
    expect(['id == same', 'id == near', 'id > near', '5 < id'].map((when) => holds(when, values))).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect(fill('{{ 1.5 | plus: 1 }}')).toBe(2.5);
  });

  test('a large integer may be written in a template, and is never rounded', () => {
    const values = parseJson('{"list":[{"id":9007199254740993},{"id":9007199254740992},{"id":9007199254740993},{}]}');
    const filled = fill(['{{ list | where: "id", 9007199254740993 | size }}', '{{ list | uniq | sum: "id" }}'], values);
    expect(JSON.stringify(filled)).toBe('[2,18014398509481985]');
    expect(holds('list[0].id == 9007199254740993', values)).toBe(true);
    expect(fill('#{{ list[0].id | divided_by: 2 }}', values)).toBe('#4503599627370496.5');
  });

  test('a missing field called size is missing', () => {
    expect(
      fill(['{{ a.size | default: "M" }}', '{{ a.list.size }}', '{{ a.list | where: "size" }}'], {
        a: { list: [{ b: 1 }] },
      }),
    ).toEqual(['M', 1, []]);
  });

  test.each([
    '"1.200,50" | times: 2',
    '"abc" | plus: 1',
    '1 | minus: nil',
    'list | sum: "prce"',
    '"Order 5" | date',
    '"20240131" | date',
    '1700000000000 | date',
    '"01/02/2024" | date_to_xmlschema',
  ])('%s is refused, not guessed at', (expression) => {
    expect(() => fill(`{{ ${expression} }}`, { list: [{ price: 1 }] })).toThrow(/needs|No item has/);
  });

  test('numbers and dates as people write them are read', () => {
    const filled = fill(
      [
        '{{ " 19.99" | times: "2" }}',
        '{{ 2.567 | round: 1 }}',
        '{{ "2024-01-31 23:30" | date: "%d %H" }}',
        '{{ a | upcase }}',
      ],
      { a: { b: 1 } },
    );
    expect(filled).toEqual([39.98, 2.6, '31 23', '{"B":1}']);
  });

  test('a fault names the input that caused it, and never quotes a secret', () => {
    expect(() => fill('{{ input.n | plus: 1 }}', { input: { n: 'x' } })).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining('input.n') }),
    );
    expect(() => fill('{{ secrets.K | parse_json }}', { secrets: { K: 'sk_%' } })).toThrow(
      /^value: The value of secrets.K does not suit/,
    );
  });

  test('the added filters', () => {
    expect(fill('{{ a | flatten }}', { a: [1, [2, [3]]] })).toEqual([1, 2, 3]);
    expect(fill('{{ a | parse_json }}', { a: '{"b":1}' })).toEqual({ b: 1 });
    expect(fill('{{ "now" | date: "%Y-%m-%d %H:%M" }}')).toBe('2027-01-02 03:04');
    expect(() => fill('{{ 1.5 | divided_by: 0 }}')).toThrow(/value: /);
  });

  test('a counter leaves the run’s values as they are', () => {
    const values = { a: 'kept' };
    expect(fill(['{% increment a %}{% increment a %}', '{% increment a %}', '{{ a }}'], values)).toEqual([
      '01',
      '0',
      'kept',
    ]);
  });

  test('a key named __proto__ stays a key', () => {
    expect(JSON.stringify(fill(JSON.parse('{"__proto__":"{{ a }}"}'), { a: { b: 1 } }))).toBe('{"__proto__":{"b":1}}');
  });

  test('a template that would fill the memory is stopped', () => {
    expect(() => fill('{% for i in (1..2000000000) %}x{% endfor %}')).toThrow(/limit/);
  });
});

describe('encodings', () => {
  test('a value cannot leave its place in a URL', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.constantFrom('../x', 'a&b=c', '%2e%2e', '#', '\\..'),
    );
    await fc.assert(
      fc.property(
        text.filter((x) => x !== '.' && x !== '..'),
        (x) => {
          const url = new URL(fill('https://shop.example/a/{{ x }}/b?q={{ x }}', { x }, 'url'));
          expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'a', x, 'b']);
          expect([...url.searchParams]).toEqual([['q', x]]);
        },
      ),
      { seed: 1 },
    );
    for (const x of ['..', '.', '', null])
      expect(() => fill('https://shop.example/a/{{ x }}', { x }, 'url')).toThrow(/path/);
  });

  test('a filter that encodes does not switch the path’s guard off', () => {
    for (const filter of ['url_encode', 'cgi_escape', 'path']) {
      for (const x of ['..', ''])
        expect(() => fill(`https://a.example/b/{{ x | ${filter} }}`, { x }, 'url')).toThrow(/path/);
    }
  });

  test('data cannot add a recipient', () => {
    expect(fill('{{ x }} <a@example.com>', { x: 'Ann Lee' }, 'address')).toBe('Ann Lee <a@example.com>');
    for (const x of ['b@example.org, X', '<b@example.org>', 'b@example.org ']) {
      expect(() => fill('{{ x }}@example.com', { x }, 'address')).toThrow(/one plain name/);
    }
  });

  test('one output may be a whole URL, and path keeps slashes', () => {
    expect(fill('{{ x }}', { x: 'https://a.example/?b=c' }, 'url')).toBe('https://a.example/?b=c');
    expect(fill('https://a.example/{{ x | path }}', { x: 'b c/d?' }, 'url')).toBe('https://a.example/b%20c/d%3F');
    expect(() => fill('https://a.example/{{ x | path }}', { x: 'b/../c' }, 'url')).toThrow(/path/);
  });

  test('text stays text in HTML, inside tags and Markdown too', () => {
    const x = '<img src=x>"';
    for (const source of ['{{ x }}', '{% for i in (1..1) %}{{ x }}{% endfor %}', '{% if x %}{{ x }}{% endif %}']) {
      expect(fill(source, { x }, 'html')).toBe('&lt;img src=x&gt;&quot;');
    }
    const markdown =
      '**a** <script><b x="y"></script> [b](javascript:alert) ![c](https://a.example/c) [d](https://a.example)';
    const html = fill('{{ markdown | markdown }}', { markdown }, 'html');
    expect(html.match(/<\w+[^>]*>/g)).toEqual(['<p>', '<strong>', '<a href="https://a.example">']);
  });
});

describe('conditions', () => {
  test('what is missing equals only nil', () => {
    expect(['a.n', 'a.n == 0', 'a.n contains 3', 'gone.x == 1'].map((when) => holds(when, { a: {} }))).toEqual([
      false,
      false,
      false,
      false,
    ]);
    expect(['a.n == nil', 'not a.n', '{{ a }}', '0'].map((when) => holds(when, { a: {} }))).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('and and or mix only in parentheses', () => {
    expect(() => holds('false and false or true')).toThrow(/parentheses/);
    expect(() => fill('{% if a %}{% elsif a and b or c %}{% endif %}')).toThrow(/parentheses/);
    expect(holds('(false and false) or true')).toBe(true);
    expect(holds('false and (false or true)')).toBe(false);
  });

  test.each(['a = 1', 'a && b', 'a || b', 'a === 1', 'a b', 'a >', 'a + 1', '!a', '{{ a }} > 1'])(
    '%s is refused',
    (when) => {
      expect(() => compileCondition(when, [])).toThrow();
      expect(() => compileTemplate(`{% if ${when} %}{% endif %}`, [])).toThrow();
    },
  );
});

test.each([
  ['{{ a + 1 }}', '| plus: b'],
  ['{{ a+1 }}', '| plus: b'],
  ['{{ "Dear " + a }}', '| append: b'],
  ['{{ a ~ b }}', '| append: b'],
  ['{{ a - 1 }}', '| minus: b'],
  ['Total: {{ a.price * a.count }} EUR', '| times: b'],
  ['{{ a / 100 }}', '| divided_by: b'],
  ['{% if a % 2 == 0 %}{% endif %}', '| modulo: b'],
  ['{{ a | length }}', 'filter size'],
  ['{{ len(a) }}', 'filter size'],
  ['{{ a.toUpperCase() }}', 'filter upcase'],
  ['{{ a.trim() }}', 'filter strip'],
  ['{{ a.toFixed(2) }}', 'filter format_number'],
  ['{{ a.split(",") }}', 'filter split'],
  ['{{ JSON.stringify(a) }}', 'filter json'],
  ['{{ a | tojson }}', 'filter json'],
  ['{{ a | round(2) }}', 'round: 2'],
  ['{{ a.map(x => x.id) }}', '| map: "name"'],
  ['{{ $json.name }}', 'input.NAME'],
  ["{{ $('Fetch').item.json.id }}", 'by its id'],
  ['{{ $now }}', '"now" | date'],
  ['{{ a ?? "x" }}', '| default:'],
  ['{{ a || "x" }}', '| default: b'],
  ['{{ a ? "x" : "y" }}', '{% if a %}'],
  ['{{ "x" if a else "y" }}', '{% if a %}'],
  ['{% if a && b %}{% endif %}', 'Write "and"'],
  ['{% if a %}{% elsif a === 1 %}{% endif %}', 'Write == or !='],
  ['{% if !a %}{% endif %}', 'Write "not"'],
  ['{% if a is defined %}{% endif %}', 'a != nil'],
  ['{% if "x" in a %}{% endif %}', 'contains'],
  ['{% if a.includes("x") %}{% endif %}', 'contains'],
  ['{% if a | size > 0 %}{% endif %}', '(a | size) > 0'],
  ['{% if a %}{% elif b %}{% endif %}', 'elsif'],
  ['{% set a = 1 %}', 'assign'],
  ['{% assign a = b + 1 %}', '| plus: b'],
  ['{{#if a}}x{{/if}}', '{% if a %}'],
  ['{{{ a }}}', '| raw'],
  ['{{ a | where_exp: "o", "o.n + 1 > 2" }}', '| plus: b'],
  ['{{ a | nope: "x + y" }}', 'Undefined filter: nope'],
])('%s is refused with what to write instead', (source, hint) => {
  expect(() => compileTemplate(source, [])).toThrow(hint);
});

test('a name that Liquid does not have is answered with the one that it has', () => {
  expect(() => fill('{{ a.length }}', { a: { b: 1 } })).toThrow(/a.length, which is missing.*To count, use size/);
  expect(compileCondition('a.b?.c', []).faults()[0].detail).toMatch('| default:');
  expect(() => fill('{{ a.n-1 }}', { a: { n: 1 } })).toThrow(/minus: 1/);
  expect(() => fill('{% if a %}{{ a }}/orders{% endif %}', { a: 'https://a.example' }, 'url')).toThrow('| raw');
});

test('every place at which a template reads is known, but for the names that it gives itself', () => {
  const source = `{% assign ids = a.list | map: "id" %}{% for row in b limit: c offset: continue %}
    {{ (d | where_exp: "x", "ids contains x.id and (e | has_exp: 'y', 'y == row[f]')") }}{{ (g | first).name }}
    {% endfor %}{{ row }}`;
  const read = compileTemplate(source, []).references();
  expect(read.map(({ reference }) => reference.join('.'))).toEqual(['a.list', 'b', 'c', 'd', 'e', 'f', 'g', 'row']);
});
