import { afterEach, expect, test, vi } from 'vitest';
import { limits } from '../limits.ts';
import { fill } from '../testing/fill-template.ts';
import { compileTemplate } from './template.ts';

afterEach(() => vi.restoreAllMocks());

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** Each look at the clock finds it this much later, so the limit passes without any waiting. */
function clockThatSteps(milliseconds) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => {
    now += milliseconds;
    return now;
  });
}

test.each([
  '{{ list | where_exp: "x", "x" }}',
  '{{ list | find_exp: "x", "x < 0" }}',
  '{{ list | group_by_exp: "x", "x" }}',
  '{{ list | where: "a" }}',
  '{{ list | uniq }}',
  '{{ list | sort }}',
  '{{ list | sum }}',
  '{{ list contains 1 }}',
  '{{ text contains sought }}',
  '{{ text | remove_last: sought }}',
  '{{ markdown | markdown }}',
  '{{ long | escape }}',
  '{{ list | join: "/" | path }}',
  `{{ 1${' | plus: 1'.repeat(30)} }}`,
])('the time limit stops %s', (source) => {
  const values = {
    list: numbers(5000),
    text: 'a'.repeat(500),
    long: 'a '.repeat(1_000_000),
    sought: `${'a'.repeat(50)}b`,
    markdown: '*a* '.repeat(50),
  };
  clockThatSteps(limits.templateMilliseconds / 20);
  expect(() => fill(source, values)).toThrow('value: Filling it took longer than the limit of 2000 ms.');
});

test('a long text is encoded as a short one is', () => {
  const [text, times] = ['é😀 &amp; <%41', 20_001];
  for (const filters of ['escape', 'escape_once', 'cgi_escape', 'url_encode | url_decode']) {
    const source = `{{ text | ${filters} }}`;
    expect(fill(source, { text: text.repeat(times) }) === fill(source, { text }).repeat(times)).toBe(true);
  }
});

test('the strings of one template share its time', () => {
  clockThatSteps(limits.templateMilliseconds / 20);
  expect(fill('{{ 1 | plus: 1 }}')).toBe(2);
  expect(() => fill(numbers(30).map(() => ({ a: '{{ 1 | plus: 1 }}' })))).toThrow(/longer than the limit/);
});

test.each([
  '{{ (1..100000000) | size }}',
  '{% assign a = (1..2) %}{% for i in (1..60) %}{% assign a = a | push: a %}{% endfor %}{{ a | flatten }}',
  '{% assign a = text | split: "," %}{% for i in (1..60) %}{% assign a = a | concat: a %}{% endfor %}',
  '{% for i in (1..100) %}{{ text }}{% endfor %}',
  `{% capture a %}{% for i in (1..1000) %}${'x'.repeat(100_000)}{% endfor %}{% endcapture %}`,
  '{{ (1..100) | group_by_exp: "x", "text" }}',
  '{{ "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" | replace: "a", text }}',
  '{{ deep | json: 10 }}',
  numbers(40).map(() => '{{ text | append: "!" }}'),
])('the limit on a value stops template %#', (source) => {
  const deep = numbers(190).reduce((inner) => [inner], numbers(20_000));
  expect(() => fill(source, { text: 'x'.repeat(1_000_000), deep })).toThrow(
    expect.objectContaining({ code: 'value_too_large' }),
  );
});

test.each([
  '{{ "1e99999999" | plus: 1 }}',
  '{{ "1e99999999" | modulo: 7 }}',
  '{{ "1e99999999" | times: "1e99999999" }}',
  '{{ 1 | divided_by: 3 | round: 99999999 }}',
  '{% assign a = 1.1 %}{% for i in (1..60) %}{% assign a = a | times: a %}{% endfor %}',
])('the limit on digits stops %s', (source) => expect(() => fill(source)).toThrow(/limit of 4096 digits/));

test.each([
  ['{{ rows | where_exp: "o", "ids contains o.id" | size }}', 500],
  ['{{ rows | reject_exp: "o", "(others | map: \'id\') contains o.id" | size }}', 500],
  ['{{ rows | group_by_exp: "o", "ids contains o.id" | size }}', 2],
  ['{{ rows | where_exp: "o", "others | has: \'id\', o.id" | size }}', 500],
  ['{{ rows | where_exp: "o", "others | has_exp: \'c\', \'c.id == o.id and c.id >= 0\'" | size }}', 500],
  ['{% for o in rows %}{% if ids contains o.id and o.id == 2 %}1{% endif %}{% endfor %}', '1'],
  ['{% for o in rows %}{% assign c = others | find: "id", o.id %}{% endfor %}{{ c == nil }}', 'true'],
])('%s reads each item a few times, not once for each row', (source, expected) => {
  let reads = 0;
  const counted = (list) =>
    new Proxy(list, {
      get(target, key) {
        if (/^\d/.test(String(key))) reads++;
        return target[key];
      },
    });
  const ids = numbers(1000).map((index) => index * 2);
  const rows = numbers(1000).map((id) => ({ id }));
  expect(fill(source, { rows, ids: counted(ids), others: counted(ids.map((id) => ({ id }))) })).toBe(expected);
  expect(reads).toBeGreaterThanOrEqual(1000);
  expect(reads).toBeLessThan(5000);
});

test('a list’s index outlives one filling, as a container’s passes need', () => {
  const template = compileTemplate('{{ (rows | map: "id") contains id }}', []);
  const readId = vi.fn(() => 7);
  const rows = numbers(100).map(() => Object.defineProperty({}, 'id', { get: readId }));
  expect(numbers(100).filter((id) => template.fill({ values: { rows, id }, now: 0 }))).toEqual([7]);
  expect(readId).toHaveBeenCalledTimes(200);
});
