import { deepEqual, equal } from 'node:assert/strict';
import { agentWith, chainOf, type FlowShape, fanOf, inRow } from '../flow-shapes.ts';
import type { Case } from '../growth.ts';
import { numbers } from '../probe.ts';

function lifeOf(name: string, shape: (count: number) => FlowShape, answer: (count: number) => unknown): Case[] {
  const path = (count: number): string => `/api/flows/${name}-${count}`;
  const cases: Record<string, Case['prepare']> = {
    Saving: async (count, { api }) => {
      const file = { format: 1, name, ...shape(count) };
      return async () => deepEqual((await api<{ problems: [] }>('PUT', path(count), file)).problems, []);
    },
    'Scanning and publishing':
      async (count, { api }) =>
      async () =>
        equal(typeof (await api<{ version: number }>('POST', `${path(count)}/publish`, {})).version, 'number'),
    Running:
      async (count, { api }) =>
      async () =>
        deepEqual(await api('POST', `/run/${name}-${count}`, { n: 0 }), answer(count)),
    'Exporting and importing':
      async (count, { api }) =>
      async () => {
        const { slug } = await api<{ slug: string }>(
          'POST',
          '/api/flow-imports',
          await api('GET', `${path(count)}/export`),
        );
        await api('DELETE', `/api/flows/${slug}`);
      },
  };
  return Object.entries(cases).map(([doing, prepare]) => ({
    label: `${doing} a ${name} of # nodes`,
    size: 10,
    prepare,
  }));
}

/** Agents in a row, each told what the one before said, and each free to send it anywhere. */
function riskyAgents(count: number): FlowShape {
  const [, agent] = agentWith({}).nodes;
  const agents = numbers(count).map((index) => ({
    id: `a${index}`,
    kind: 'agent',
    config: { ...agent?.config, prompt: index ? `{{ a${index - 1}.text }}` : '{{ input.message }}' },
  }));
  const { nodes, edges } = inRow(agents, `{{ a${count - 1}.text }}`);
  const sender = (id: string): object => ({
    tool: 'http_request',
    with: { method: 'POST' },
    fill: { url: { type: 'string' }, [`body.${id}`]: { type: 'string' } },
    approval: 'never',
  });
  return {
    nodes: [...nodes, ...agents.map(({ id }) => ({ id: `${id}_send`, kind: 'tool', config: sender(id) }))],
    edges: [...edges, ...agents.map(({ id }) => ({ from: id, port: 'tools', to: `${id}_send` }))],
  };
}

export const flowCases: Case[] = [
  ...lifeOf('chain', chainOf, (count) => count),
  ...lifeOf('fan', fanOf, (count) => numbers(count).map(() => '0')),
  {
    label: 'The scan’s refusal of # agents, each with a risky tool of its own',
    size: 5,
    async prepare(count, { api }) {
      await api('PUT', '/api/flows/risky', { format: 1, name: 'Risky', ...riskyAgents(count) });
      const refusal = (error: Error): boolean => error.message.includes('"code":"findings"');
      return async () => equal(await api('POST', '/api/flows/risky/publish', {}).catch(refusal), true);
    },
  },
];
