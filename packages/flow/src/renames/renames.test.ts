import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import research from '../../../../examples/research-agent.json' with { type: 'json' };
import { compileTemplate } from '../templates/template.ts';
import { followCase, followField, renameNode, shadowedIdFault } from './renames.ts';

const flowWith = (value) => ({
  format: 1,
  name: 'Test',
  nodes: [
    { id: 'reader', kind: 'set', parent: 'loop', config: { value } },
    { id: 'start', kind: 'start', config: {} },
    { id: 'agent', kind: 'agent', config: { script: [{ text: 'size', calls: [{ tool: 'size' }] }] } },
    { id: 'size', kind: 'tool', config: {} },
    { id: 'fork', kind: 'branch', config: { cases: [{ port: 'size', when: 'size.a == "size"' }] } },
    { id: 'kept', kind: 'set', config: { value: { all: '{{ input }}', used: '{{ agent.calls | reverse }}' } } },
    { id: 'loop', kind: 'each', config: { items: '{{ kept.all.lines }}' } },
    { id: 'pages', kind: 'repeat', config: { result: '{{ input }}' } },
  ],
  edges: [{ from: 'agent', port: 'tools', to: 'size' }],
});
const find = (flow, id) => flow.nodes.find((node) => node.id === id);
const withNode = (flow, id, parts) => ({
  ...flow,
  nodes: flow.nodes.map((node) => (node.id === id ? { ...node, ...parts } : node)),
});

/** `@` marks where the name must change. Where it is written out, it must stay. */
function expectRenamed(template, before, after, rename) {
  const renamed = rename(flowWith(template.replaceAll('@', before)));
  expect(renamed.nodes[0].config.value).toBe(template.replaceAll('@', after));
}

test.each([
  'size {{ @.size | size }} {{-@-}}',
  '{{ input[@] | default: @ }} {{ "size" }} {{ size_2 }} {{ ["@"].a }}',
  '{% if @ %}size{% elsif not (@.a or @.b) %}{% endif %}{% for i in (1..@.n) limit: @.n %}{% endfor %}',
  '{% raw %}{{ size }}{% endraw %}{% comment %}{{ size }}{% endcomment %}',
  '{% liquid\n assign a = @.a\n if @\n endif %}',
  '{% for size in @ %}{{ size }}{% endfor %}{{ @ }}{% assign size = @ %}{{ size }}',
  `{{ input.a | where_exp: "x", "@ contains x" | find_exp: 'size', 'size.a' }}`,
  `{{ input.a | where_exp: "x", "x.b | has_exp: 'y', 'y == @.c and y != \\"size\\"'" }}`,
  `{{ agent.calls | where: 'tool', '@' | where: 'result', 'size' }} {{ input.calls | where: 'tool', 'size' }}`,
  `{{ agent.calls | reject: "error" | find_exp: "c", "c.tool == '@' and c.result == 'size'" }}`,
  `{% for c in agent.calls %}{% if '@' != c.tool %}{% endif %}{% case c.tool %}{% when 'a', '@' %}{% endcase %}{% endfor %}`,
  `{% assign names = agent.calls | map: 'tool' | uniq %}{% if names contains '@' %}{% endif %}`,
  `{{ agent.calls.last.tool == '@' }} {{ kept.used | has: 'tool', '@' }}`,
  `{{ agent.calls | group_by: 'tool' | find: 'name', '@' }}`,
  '{{ @.a }} {% if',
])('a new id reaches %s', (template) => {
  expectRenamed(template, 'size', 'big', (flow) => renameNode(flow, 'size', 'big'));
});

test('edges, scripted calls, conditions and pins follow a new id', () => {
  const pinned = { text: 'size', calls: [{ tool: 'size', result: { tool: 'size' } }] };
  const flow = renameNode(withNode(flowWith(1), 'agent', { pinned }), 'size', 'big');
  expect(flow.edges[0].to).toBe('big');
  expect(find(flow, 'agent').config).toEqual({ script: [{ text: 'size', calls: [{ tool: 'big' }] }] });
  expect(find(flow, 'agent').pinned).toEqual({ text: 'size', calls: [{ tool: 'big', result: { tool: 'size' } }] });
  expect(find(flow, 'fork').config).toEqual({ cases: [{ port: 'size', when: 'big.a == "size"' }] });
});

test('the research example follows its renamed nodes, and none takes the name of a variable', () => {
  const flow = renameNode(renameNode(research, 'read', 'open'), 'visited', 'seen');
  expect(find(flow, 'seen').config.value).toContain('where: "tool", "open"');
  expect(find(flow, 'respond').config.value.unread).toContain('"url", "seen contains url"');
  expect(shadowedIdFault(research, 'visited', 'url')).toContain('a variable of its own called "url"');
  expect(shadowedIdFault(research, 'researcher', 'url')).toBeUndefined();
});

test.each([
  '{{ input.lines[0].@ }} {{ start.lines.first["@"] }} {{ input.sku }} {{ size.lines[0].sku }}',
  `{{ input.lines | sort: '@' | where: '@', 'sku' | map: '@.sku' }}`,
  '{% for line in input.lines %}{{ line.@ }}{% endfor %}',
  `{{ input.lines | where_exp: 'l', 'l.@ > 1' }}`,
  '{{ loop.item.@ }} {{ kept.all.lines[1].@ }} {{ pages.previous.lines[0].@ }}',
])('a field’s new name reaches %s', (template) => {
  expectRenamed(template, 'sku', 'code', (flow) => followField(flow, ['start', 'lines', null], 'sku', 'code'));
});

test('a schedule’s input and the schema’s examples follow a field, and stay data', () => {
  const config = (name) => ({
    input: { examples: [{ [name]: 1 }], properties: { b: { default: { a: 1 } } } },
    triggers: [{ kind: 'schedule', input: { [name]: '{{ input.a }}' } }],
  });
  const flow = followField(withNode(flowWith(1), 'start', { config: config('a') }), ['start'], 'a', 'z');
  expect(find(flow, 'start').config).toEqual(config('z'));
});

test('a scripted answer and its readers follow a field of an agent’s output', () => {
  const rename = (flow) => followField(flow, ['agent', 'data'], 'a', 'z');
  expectRenamed('{{ agent.data.@ }} {{ input.data.a }}', 'a', 'z', rename);
  const script = (name) => [{ text: '{ "b": 1 }' }, { text: `{"${name}":12345678901234567890123}` }];
  const flow = rename(withNode(flowWith(1), 'agent', { config: { script: script('a') } }));
  expect(find(flow, 'agent').config.script).toEqual(script('z'));
});

test('a pin and the comparisons follow a case', () => {
  const template = `{% if fork.port == '@' or size.port == 'size' %}size{% endif %}`;
  expectRenamed(template, 'size', 'big', (flow) => followCase(flow, 'fork', 'size', 'big'));
  const pinned = withNode(flowWith(1), 'fork', { pinned: { port: 'size' } });
  expect(find(followCase(pinned, 'fork', 'size', 'big'), 'fork').pinned).toEqual({ port: 'big' });
});

test('whatever a field is renamed to, templates give what they gave', async () => {
  const value = [
    '{{ input.lines[0].a }}',
    `{{ input.lines | map: 'a' }}`,
    `{{ input.lines | has_exp: "l", "l.a == 7" }}`,
  ];
  const name = fc.string({ unit: fc.constantFrom(...`ab1 .-_'"\\[]{}|é`), minLength: 1 });
  await fc.assert(
    fc.property(name, (after) => {
      const { config } = followField(flowWith(value), ['start', 'lines', null], 'a', after).nodes[0];
      const values = { input: { lines: [{ [after]: 7 }] } };
      expect(compileTemplate(config.value, []).fill({ values })).toEqual([7, [7], true]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
