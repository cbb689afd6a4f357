import { expect, test } from 'vitest';
import { builtInCatalog } from '../tools/built-ins.ts';
import { assertNoErrors, assertRunnable, validateFlow } from './validate-flow.ts';

const closed = (properties) => ({ type: 'object', properties, additionalProperties: false });
const input = {
  ...closed({
    amount: { type: 'number' },
    name: { type: ['string', 'null'] },
    lines: { type: 'array', items: { $ref: '#/$defs/line' } },
    pay: { oneOf: [closed({ card: {} }), closed({ iban: {} })] },
    open: { type: 'object', properties: { a: {} } },
    tags: { ...closed({}), patternProperties: { '^x-': {} } },
  }),
  $defs: { line: closed({ sku: { type: 'string' }, price: { type: 'number' } }) },
};

function problemsOf(kind, config, parent) {
  const nodes = [
    { id: 'start', kind: 'start', config: { input } },
    { id: 'judge', kind: 'agent', config: { model: 'a/b', prompt: 'Go', output: closed({ score: {} }) } },
    { id: 'kept', kind: 'set', config: { value: { order: { id: 1 }, all: '{{ input }}', any: '{{ 1 | json }}' } } },
    { id: 'all', kind: 'each', config: { items: '{{ input.lines }}', result: { total: 1 } } },
    { id: 'reader', kind, config, parent },
  ];
  const wired = nodes.filter((node) => !node.parent);
  const edges = wired.slice(1).map(({ id }, index) => ({ from: wired[index].id, to: id }));
  return validateFlow({ format: 1, name: 'Test', nodes, edges }, { tools: builtInCatalog }).problems;
}

const inCondition = (when, parent) => problemsOf('branch', { cases: [{ port: 'yes', when }] }, parent);
const details = (problems) => problems.map(({ detail }) => detail).join(' ');

test.each([
  ['input.amout > 100', '"input" has no field "amout". It has amount, name, lines, pay, open, tags.'],
  ['start.amout == nil', '"start" has no field "amout"'],
  ['input.amount.value', '"input.amount" has no field "value". It has none.'],
  ['input.lines[0].prce', '"input.lines[0]" has no field "prce". It has sku, price.'],
  ['input.lines.price', 'It has size, first, last.'],
  ['input.lines.count > 0', 'To count, use size'],
  ['input.pay.cash', 'It has card, iban.'],
  ['input.lines | sort: "sku" | sum: "prce"', '"input.lines[…]" has no field "prce"'],
  ['input.lines | has_exp: "line", "line.prce > 5"', 'no field "prce"'],
  ['judge.data.scor > 3', '"judge.data" has no field "scor". It has score.'],
  ['kept.order.ID', '"kept.order" has no field "ID". It has id.'],
  ['kept.all.amout', '"kept.all" has no field "amout"'],
  ['all.first.totl', 'It has total.'],
  ['(kept | has_exp: "x", "x == nobody")', 'There is no node "nobody"'],
  ['kept | has_exp: "x", "x and x or x"', 'are mixed'],
  ['(kept | length) > 0', 'Use the filter size'],
])('%s stops publishing, and not a stored version', (when, message) => {
  const problems = inCondition(when);
  expect(() => assertNoErrors(problems)).toThrow(message);
  expect(() => assertRunnable(problems)).not.toThrow();
});

test.each([
  'input.lines.last.sku.size > input.name.length',
  'input.lines[input.amount].price',
  'input.pay.iban',
  'input.open.anything.at.all',
  'input.tags.x-a',
  'input.lines | group_by: "sku" | map: "items"',
  'judge.data.score.deep',
  'judge.error.code',
  'kept.any.thing',
  'all[0].error',
])('%s may have a value', (when) => expect(inCondition(when)).toEqual([]));

test('the items of a container and of a loop have the fields of their list', () => {
  expect(details(inCondition('all.item.price > all.item.prce', 'all'))).toMatch(/^"all.item" has no field "prce"/);
  const value = '{% for line in input.lines %}{{ line.sku }}{{ line.name }}{% endfor %}';
  expect(details(problemsOf('set', { value }))).toBe('"input.lines[…]" has no field "name". It has sku, price.');
});

test('a name from another language is answered with Liquid’s', () => {
  expect(details(inCondition('all.length > 0'))).toMatch(/To count, use size/);
  expect(details(inCondition('input.name == None'))).toMatch(/Write nil/);
  expect(() => assertRunnable(inCondition('loop.index'))).toThrow(/Write forloop/);
});

test('a URL that begins with encoded data stops publishing, and names raw', () => {
  const withUrl = (url) => problemsOf('tool', { tool: 'http_request', with: { url } });
  for (const url of ['{{ input.name }}/orders', '{{ input.name | strip }}:8080', ' {{ input.name }}?a=1'])
    expect(withUrl(url)).toEqual([
      expect.objectContaining({ stillRuns: true, detail: expect.stringMatching(/\| raw/) }),
    ]);
  for (const url of ['{{ input.name | raw }}/orders', '{{ input.name }}', '{{ input.name }}://a.example'])
    expect(withUrl(url)).toEqual([]);
});
