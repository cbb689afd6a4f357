import { builtInCatalog, compileCondition, compileTemplate, emptyRunState, flowFile, Graph } from '@bridle/flow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { completionsAt, insertReference, type Syntax } from './completion.ts';
import { fieldsWithin, spellPath } from './fields.ts';
import { previewOf } from './preview.ts';
import { readableBy } from './readable.ts';

const awkward = ['a b', 'a.b', '1', '', 'size', 'first', 'nil', 'true', 'and', 'contains', 'x-', '}}', '{%', '\\', '"'];
const names = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constantFrom(...awkward, '__proto__'));

test('a field of any name is inserted so that the template reads it', async () => {
  await fc.assert(
    fc.property(names, names, (outer, inner) => {
      const scope = { values: { input: { [outer]: [{ [inner]: 7 }] } }, now: 0 };
      const written = (syntax: Syntax) => insertReference('', 0, 0, spellPath(['input', outer, 0, inner]), syntax).text;
      expect(compileTemplate(written('text'), []).fill(scope)).toBe(7);
      expect(compileTemplate(JSON.parse(written('json')), []).fill(scope)).toBe(7);
      expect(compileCondition(`${written('condition')} == 7`, []).fill(scope)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const roots = [
  { path: ['order'], outline: { id: null }, value: { 'line items': [{ 'unit price': 3, name: 'Lamp' }] } },
];

test.each<[Syntax, string, string[]]>([
  ['text', 'Hi {{^', ['Hi {{ order^ }}']],
  ['text', '{{ order.^ }}', ['{{ order.id^ }}', '{{ order["line items"]^ }}']],
  ['text', '{{ order["line items"].last.pr^', ['{{ order["line items"].last["unit price"]^ }}']],
  ['text', '{% if ord^ %}', ['{% if order^ %}']],
  ['json', '["{{ order[\\"line items\\"][0].u^"]', ['["{{ order[\\"line items\\"][0][\\"unit price\\"]^ }}"]']],
  ['condition', '1 < or^', ['1 < order^']],
  ['text', 'order.^', []],
  ['text', '{{ order }} or^', []],
  ['text', '{{ order | mon^ }}', ['{{ order | money^ }}']],
  ['condition', '(order |t_num^) > 1', ['(order |format_number^) > 1']],
  ['text', '{{ order | sort^', []],
  ['text', '{{ order | money: or^', ['{{ order | money: order^ }}']],
  ['text', '{{ order | default: "or^', []],
  ['text', '{{ order.id^ }}', []],
])('in %s, %s is completed', (syntax, marked, expected) => {
  const text = marked.replace('^', '');
  const results = completionsAt(text, marked.indexOf('^'), syntax, roots).map(({ insertion }) => {
    const result = text.slice(0, insertion.start) + insertion.text + text.slice(insertion.end);
    return `${result.slice(0, insertion.caret)}^${result.slice(insertion.caret)}`;
  });
  expect(results).toEqual(expected);
});

const listOf = (properties: object) => ({ type: 'array', items: { properties } });
const flow = flowFile.parse({
  format: 1,
  name: 'Loops',
  nodes: [
    { id: 'start', kind: 'start', config: { input: { properties: { orders: listOf({ sku: { pattern: '^A' } }) } } } },
    { id: 'judge', kind: 'agent', config: { output: { properties: { why: listOf({ text: {} }) } } } },
    { id: 'loop', kind: 'each', config: { items: '{{ input.orders }}' } },
    { id: 'inner', kind: 'set', parent: 'loop', config: { value: 1 } },
    { id: 'get', kind: 'tool', parent: 'loop', config: { tool: 'http_request' } },
    { id: 'after', kind: 'set', config: { value: 1 } },
  ],
  edges: ['start judge', 'judge loop', 'inner get', 'loop after'].map((edge) => {
    const [from, to] = edge.split(' ');
    return { from, to };
  }),
});
const checked = { flow, graph: new Graph(flow), tools: builtInCatalog };
const rootsOf = (id: string, run?: ReturnType<typeof emptyRunState>) =>
  readableBy(checked.graph.nodes.get(id) as never, { checked, run, secrets: ['KEY'] });
const offered = (id: string) =>
  rootsOf(id).flatMap((root) => [...fieldsWithin(root)].map(({ path }) => spellPath(path)));

test('schemas give fields at any depth, and a container’s body is not offered after it', () => {
  expect(offered('get')).toEqual(expect.arrayContaining(['loop.item.sku', 'judge.data.why[0].text', 'inner']));
  expect(offered('after').filter((reference) => /^(inner|loop\.|secrets)/.test(reference))).toEqual([]);
});

test('a preview inside a container is of the pass that failed, and shows no secret', () => {
  const run = { ...emptyRunState(), input: { orders: [{ sku: 'A0' }, { sku: 'A/1' }, { sku: 'A2' }] } };
  const step = { type: 'node', status: 'succeeded', start: 0, credits: 0, parent: 'loop' } as const;
  const error = { code: 'http_error', detail: 'No.' };
  run.steps.set('start', { ...step, key: 'start', node: 'start', parent: undefined, value: run.input });
  for (const pass of [0, 1, 2]) {
    run.steps.set(`loop/${pass}/inner`, { ...step, key: `loop/${pass}/inner`, node: 'inner', pass, value: pass * 10 });
  }
  run.steps.set('loop/1/get', { ...step, key: 'loop/1/get', node: 'get', pass: 1, status: 'failed', error });
  const preview = (source: string) => previewOf('tool', source, ['url'], 'url', rootsOf('get', run));
  expect(preview('/{{ loop.item.sku }}/{{ inner }}?{{ secrets.KEY }}')).toEqual({
    value: expect.stringMatching(/^\/A%2F1\/10\?.+secrets\.KEY/),
  });
  expect(preview('{% if secrets.KEY > 3 %}a{% endif %}')).toBeUndefined();
  expect(preview('{{ loop.item.nope }}')).toEqual({
    fault: expect.stringContaining('loop.item.nope, which is missing'),
  });
});
