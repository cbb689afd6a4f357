import { numbers } from './probe.ts';

interface ShapedNode {
  id: string;
  kind: string;
  config: object;
}

export interface FlowShape {
  nodes: ShapedNode[];
  edges: { from: string; to: string; port?: string }[];
}

const start = { id: 'start', kind: 'start', config: {} };

function reply(value: unknown): ShapedNode {
  return { id: 'reply', kind: 'respond', config: { value } };
}

/** Nodes in a row, between a start and a respond with this value. */
export function inRow(between: ShapedNode[], value: unknown): FlowShape {
  const nodes = [start, ...between, reply(value)];
  return { nodes, edges: nodes.slice(1).map(({ id }, index) => ({ from: nodes[index]?.id ?? '', to: id })) };
}

/** Adds `count` to its input's `n`, one node at a time. */
export function chainOf(count: number): FlowShape {
  const add = (index: number): ShapedNode => ({
    id: `n${index}`,
    kind: 'set',
    config: { value: { n: `{{ ${index ? `n${index - 1}` : 'input'}.n | plus: 1 }}` } },
  });
  return inRow(numbers(count).map(add), `{{ n${count - 1}.n }}`);
}

/** Gives a list of `count` values, each from a tool node of its own. All of them are ready at once. */
export function fanOf(count: number): FlowShape {
  const config = { tool: 'json_stringify', with: { value: '{{ input.n }}' } };
  const branches = numbers(count).map((index) => ({ id: `n${index}`, kind: 'tool', config }));
  return {
    nodes: [start, ...branches, reply(branches.map(({ id }) => `{{ ${id} }}`))],
    edges: branches.flatMap(({ id }) => [
      { from: 'start', to: id },
      { from: id, to: 'reply' },
    ]),
  };
}

/** An agent on the stand-in's model, with these tools. */
export function agentWith(config: object, tools: object[] = []): FlowShape {
  const agent = { model: 'mock/mock-1', instructions: 'Be brief.', prompt: '{{ input.message }}', ...config };
  const { nodes, edges } = inRow([{ id: 'helper', kind: 'agent', config: agent }], '{{ helper.text }}');
  const attached = tools.map((tool, index) => ({ id: `tool${index}`, kind: 'tool', config: tool }));
  return {
    nodes: [...nodes, ...attached],
    edges: [...edges, ...attached.map(({ id }) => ({ from: 'helper', port: 'tools', to: id }))],
  };
}
