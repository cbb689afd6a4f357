import { expect, test } from 'vitest';
import { checkSchema, checkValue } from '../schema/check-json.ts';
import { builtInCatalog } from '../tools/built-ins.ts';
import { connectionFault } from './edges.ts';
import { describeProblem } from './problem.ts';
import { validateFlow } from './validate-flow.ts';

function support() {
  return {
    format: 1,
    name: 'Support',
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'prepare', kind: 'set', config: { value: { city: '{{ input.city }}' } } },
      { id: 'helper', kind: 'agent', config: { model: 'local/a/b', prompt: '{{ prepare.city }}' } },
      {
        id: 'weather',
        kind: 'tool',
        config: {
          tool: 'http_request',
          with: { url: 'https://a.example/{{ prepare.city }}', headers: { key: '{{ secrets.KEY }}' } },
          fill: { 'params.day': { type: 'string' }, 'params.unit': { type: 'string', default: 'C' } },
        },
      },
      { id: 'reply', kind: 'respond', config: { value: '{{ helper.text }}' } },
    ],
    edges: [
      { from: 'start', to: 'prepare' },
      { from: 'prepare', to: 'helper' },
      { from: 'helper', port: 'tools', to: 'weather' },
      { from: 'helper', to: 'reply' },
    ],
  };
}

const validate = (flow) =>
  validateFlow(flow, { tools: builtInCatalog, providers: ['local'], secrets: ['KEY'], checkSchema, checkValue });
const configure = (id, changes) => (flow) => Object.assign(flow.nodes.find((node) => node.id === id).config, changes);
const wire = (edge) => (flow) => flow.edges.push(edge);
const add = (node) => (flow) => flow.nodes.push({ config: { value: 1 }, ...node });

test('the model is told only of what it may fill', () => {
  const { problems, plans } = validate(support());
  expect(problems).toEqual([]);
  const closed = { type: 'object', additionalProperties: false };
  const properties = { day: { type: 'string' }, unit: { type: 'string', default: 'C' } };
  expect(plans.get('weather').plan.definition.parameters).toEqual({
    ...closed,
    required: ['params'],
    properties: { params: { ...closed, properties, required: ['day'] } },
  });
});

test('a fill may refer to definitions of its own', () => {
  const flow = support();
  flow.nodes[3].config.fill = { 'params.day': { $ref: '#/$defs/day', $defs: { day: { enum: ['Mon'] } } } };
  const { problems, plans } = validate(flow);
  expect(problems).toEqual([]);
  expect(checkValue(plans.get('weather').plan.definition.parameters, { params: { day: 'Sun' } }, 'it')).toMatch(
    /it.params.day must be one of/,
  );
});

test('without fill, the model fills the required parameters that the author left open', () => {
  const flow = support();
  flow.nodes[3].config = { tool: 'send_email', with: { to: 'a@example.com' } };
  expect(Object.keys(validate(flow).plans.get('weather').plan.definition.parameters.properties)).toEqual([
    'subject',
    'text',
  ]);
});

test.each([
  ['cycle', wire({ from: 'helper', to: 'prepare' }), /prepare → helper → prepare/],
  ['unknown_node', wire({ from: 'helper', to: 'gone' }), /edges\[4\].*"gone"/],
  ['unknown_port', wire({ from: 'prepare', port: 'yes', to: 'reply' }), /no port "yes"/],
  ['invalid_edge', wire({ from: 'weather', to: 'reply' }), /"weather"/],
  ['invalid_edge', wire({ from: 'helper', port: 'tools', to: 'reply' }), /"reply"|Only a tool/],
  ['invalid_edge', wire({ from: 'start', to: 'prepare' }), /already wired/],
  ['unknown_kind', add({ id: 'odd', kind: 'loop' }), /"odd".*no kind "loop"/],
  ['invalid_id', add({ id: 'input', kind: 'set' }), /meaning of its own/],
  ['invalid_id', add({ id: 'reply', kind: 'respond' }), /Two nodes/],
  ['many_starts', add({ id: 'again', kind: 'start', config: {} }), /one start/],
  ['invalid_config', configure('helper', { promt: 'x' }), /"helper".*no field "promt"/],
  ['invalid_config', configure('helper', { prompt: undefined }), /"helper", Prompt: This is required/],
  ['invalid_config', configure('reply', { value: undefined }), /"reply", Output: /],
  [
    'invalid_config',
    configure('helper', { options: { maxTokens: 0 } }),
    /Sampling › Token cap: This must be more than 0\.$/,
  ],
  [
    'invalid_config',
    configure('helper', { retry: { attempts: 1.5 } }),
    /Retry › Attempts: This must be a whole number\.$/,
  ],
  ['invalid_config', configure('helper', { timeout: 1e6 }), /Timeout \(s\): This must be at most 86400\.$/],
  ['invalid_config', configure('weather', { effect: 'x' }), /Effect: This must be "read" or "write"\.$/],
  ['invalid_template', configure('reply', { value: { a: ['{{ x | nope }}'] } }), /Output › a › 1: .*nope/],
  ['unknown_reference', configure('reply', { value: '{{ helpr.text }}' }), /no node "helpr"/],
  ['unknown_reference', configure('reply', { value: '{{ input.a | where_exp: "i", "i > limit" }}' }), /"limit"/],
  ['unknown_field', configure('reply', { value: '{{ helper.txt }}' }), /no field "txt"/],
  ['not_upstream', configure('prepare', { value: { city: '{{ helper.text }}' } }), /does not come before/],
  ['not_upstream', configure('reply', { value: '{{ weather.body }}' }), /agent's calls/],
  ['not_upstream', configure('weather', { with: { url: '{{ helper.text }}' } }), /does not come before/],
  ['protected_reference', configure('helper', { prompt: '{{ secrets.KEY }}' }), /may read secrets/],
  [
    'protected_reference',
    configure('weather', { tool: 'json_parse', with: { text: '{{ secrets.KEY }}' }, fill: {} }),
    /HTTP tool/,
  ],
  ['protected_reference', configure('weather', { with: { url: '{{ secrets[input.name] }}' } }), /Name one value/],
  [
    'invalid_template',
    configure('weather', { with: { url: '{% assign k = secrets.KEY %}{{ k }}' } }),
    /cannot pass through/,
  ],
  ['unknown_tool', configure('weather', { tool: 'shell' }), /, Tool: .*no tool "shell"/],
  [
    'unknown_parameter',
    configure('weather', { with: { url: 'x', query: {} } }),
    /Parameters › query: .*no parameter "query"/,
  ],
  ['missing_parameter', configure('weather', { with: {} }), /needs "url"/],
  ['invalid_parameter', configure('weather', { with: { url: 'x', method: 'FETCH' } }), /method must be one of/],
  ['invalid_parameter', configure('weather', { with: { url: 'x', body: '{"a": "{{ input.a }}"}' } }), /as an object/],
  ['fill_conflict', configure('weather', { fill: { headers: { type: 'object' } } }), /overlaps/],
  ['invalid_schema', configure('start', { input: { type: 'text' } }), /, Input schema: /],
  ['invalid_allow', configure('weather', { allow: ['https://a.example'] }), /, May reach › 1: /],
])('%s names the place and the cause', (code, change, message) => {
  const flow = support();
  change(flow);
  const errors = validate(flow).problems.filter((problem) => problem.severity === 'error');
  expect(errors.map((problem) => problem.code)).toContain(code);
  expect(describeProblem(errors.find((problem) => problem.code === code))).toMatch(message);
});

test('what is still to be set up is a warning', () => {
  const flow = support();
  add({ id: 'loose', kind: 'set' })(flow);
  const { problems } = validateFlow(flow, { tools: builtInCatalog, providers: [], secrets: [] });
  expect(problems.map(({ severity, code }) => `${severity} ${code}`).sort()).toEqual([
    'warning unknown_provider',
    'warning unknown_secret',
    'warning unreachable',
  ]);
});

test('an edge is judged before it is added', () => {
  expect(connectionFault(support(), { from: 'prepare', port: 'error', to: 'reply' })).toBeUndefined();
  expect(connectionFault(support(), { from: 'helper', to: 'helper' })).toMatch(/cycle/);
  expect(connectionFault(support(), { from: 'prepare', to: 'start' })).toMatch(/where the flow starts/);
  expect(connectionFault(support(), { from: 'start', to: 'weather' })).toMatch(/cannot be a step/);
});
