import { expect, test } from 'vitest';
import { builtInCatalog } from '../tools/built-ins.ts';
import { validateFlow } from './validate-flow.ts';

const tool = (name, fixed, rest) => ({ kind: 'tool', config: { tool: name, with: fixed, ...rest } });
const http = (method, rest) => tool('http_request', { method, url: 'https://a.example' }, rest);
const set = { kind: 'set', config: { value: 1 } };
const agent = { kind: 'agent', config: { model: 'scripted/turns', prompt: 'Hi', script: [{ text: 'Hi' }] } };
const loop = { kind: 'each', config: { items: [1], result: '{{ step.item }}{{ inner }}' } };

function problemsOf(step, { value = 'Done', port, nodes = [], edges = [] } = {}) {
  const flow = {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'step', ...step },
      { id: 'end', kind: 'respond', config: { value } },
      ...nodes,
    ],
    edges: [{ from: 'start', to: 'step' }, { from: 'step', port, to: 'end' }, ...edges],
  };
  return validateFlow(flow, { tools: builtInCatalog }).problems.map(
    (each) => `${each.severity} ${each.code} ${each.node}`,
  );
}
const holding = (inner) => ({ nodes: [{ id: 'inner', parent: 'step', ...inner }] });
const calling = (inner) => ({
  nodes: [{ id: 'inner', ...inner }],
  edges: [{ from: 'step', port: 'tools', to: 'inner' }],
});

test.each([
  ['a Set', set],
  ['a read', http('GET')],
  ['a POST that only reads', http('POST', { effect: 'read' })],
  ['an agent that only reads', agent, calling(http('GET'))],
  ['a loop that only computes', loop, holding(set)],
])('%s is warned of until something reads it', (_, step, parts) => {
  expect(problemsOf(step, parts)).toEqual(['warning unread_value step']);
  expect(problemsOf(step, { ...parts, value: '{{ input.a | where_exp: "x", "x == step" }}' })).toEqual([]);
});

test.each([
  ['a write', http('POST')],
  ['a call that may write', http('{{ input.method }}')],
  ['a delay', tool('delay', { seconds: 1 })],
  ['a check whose failure is handled', http('GET'), { port: 'error' }],
  ['a branch', { kind: 'branch', config: { cases: [] } }, { port: 'else' }],
  ['an approval', { kind: 'approval', config: { message: 'Go?' } }, { port: 'approved' }],
  ['a sub-flow', { kind: 'flow', config: { flow: 'other' } }],
  ['an agent that may write', agent, calling(http('POST'))],
  ['a loop that writes', loop, holding(http('POST'))],
])('%s need not be read', (_, step, parts) => {
  expect(problemsOf(step, parts)).toEqual([]);
});

test('a step that is left out of its loop’s result is warned of', () => {
  const blank = { kind: 'each', config: { items: [1], result: 1 } };
  expect(problemsOf(blank, { ...holding(set), value: '{{ step }}' })).toEqual(['warning unread_value inner']);
});

test('a template that does not parse may be the reader', () => {
  expect(problemsOf(set, { value: '{{ step | }' })).toEqual(['error invalid_template end']);
});
