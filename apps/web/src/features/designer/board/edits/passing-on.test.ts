import { builtInCatalog } from '@bridle/flow';
import { expect, test } from 'vitest';
import { followSources } from './passing-on.ts';

const others = [
  { id: 'start', kind: 'start', config: {} },
  { id: 'agent', kind: 'agent', config: {} },
  { id: 'fork', kind: 'branch', config: {} },
  { id: 'wait', kind: 'tool', config: { tool: 'delay' } },
  { id: 'get', kind: 'tool', config: { tool: 'http_request' } },
  { id: 'mail', kind: 'tool', config: { tool: 'send_email' } },
  { id: 'post', kind: 'tool', config: { tool: 'http_request', with: { method: 'POST' } } },
  { id: 'query', kind: 'tool', config: { tool: 'http_request', with: { method: 'POST' }, effect: 'read' } },
  { id: 'set', kind: 'set', config: { value: '{{ input }}' } },
];

/** `a>b>c` is a chain, and `a:port>b` leaves by a port. */
const edgesOf = (chains) =>
  chains.split(' ').flatMap((chain) => {
    const ends = chain.split('>').map((end) => end.split(':'));
    return ends.slice(1).map(([to], index) => ({ from: ends[index][0], port: ends[index][1], to }));
  });

function rewired(value, before, after) {
  const nodes = [{ id: 'end', kind: 'respond', config: { value, status: 201 } }, ...others];
  return followSources({ nodes, edges: edgesOf(before) }, { nodes, edges: edgesOf(after) }, builtInCatalog).nodes;
}

test.each([
  ['input', 'start>agent', 'start>agent>end', 'agent.text'],
  ['input', 'start>end', 'start>get>end', 'get'],
  ['agent.text', 'start>agent>end', 'start>agent>get>end', 'get'],
  ['agent', 'start>agent>end', 'start>agent>get>end', 'get'],
  ['agent.text', 'start>agent>end', 'start>agent>wait>fork:yes>end', 'agent.text'],
  ['agent.text', 'start>agent>wait>end', 'start>agent>get>wait>end', 'get'],
  ['agent.text', 'start>agent>end', 'start>agent>end agent:error>end', 'agent.text | default: nil'],
  ['get', 'start>get>end', 'start>get>end get:error>set>end', 'set | default: get'],
  ['input', 'start>fork:else>end', 'start>fork:else>end fork:yes>get>end', 'get | default: input'],
  [
    'get | default: nil',
    'start>fork:else>end fork:yes>get>end',
    'start>fork:else>set>end fork:yes>get>end',
    'get | default: set',
  ],
  ['get', 'start>get>end start>agent>end', 'start>agent>end start>get>set>end', 'set'],
  ['get', 'start>get>end start>agent>end', 'start>get>end start>agent>set>end', 'get'],
  ['set | default: get', 'start>get>end get>set>end', 'start>get>end', 'get'],
  ['agent.text', 'start>agent>end', 'start>agent>mail>post>end', 'agent.text'],
  ['agent.text', 'start>agent>end', 'start>agent>query>end', 'query'],
  ['agent.text', 'start>agent>mail>end', 'start>agent>get>mail>end', 'get'],
  ['input', 'start>agent>mail', 'start>agent>mail>end', 'agent.text'],
  ['post', 'start>post>end', 'start>post>mail>end', 'post'],
  ['post', 'start>post>end', 'start>post>set>end', 'set'],
  ['post', 'start>get>post>end', 'start>get>end', 'get'],
  ['get', 'start>get>end', 'start>get', 'input'],
  ['input', 'start>get>end', 'start>get>set>end', 'input'],
  ['get.body', 'start>get>end', 'start>get>set>end', 'get.body'],
  ['get | json', 'start>get>end', 'start>get>set>end', 'get | json'],
])('{{ %s }}, when %s becomes %s, is {{ %s }}', (value, before, after, expected) => {
  expect(rewired(`{{ ${value} }}`, before, after)[0].config).toEqual({ value: `{{ ${expected} }}`, status: 201 });
});

test('a Set that is put into an edge stands between its ends', () => {
  const nodes = rewired('{{ agent.text }}', 'start>agent>end', 'start>agent>set>end');
  expect([nodes.at(-1).config.value, nodes[0].config.value]).toEqual(['{{ agent.text }}', '{{ set }}']);
});
