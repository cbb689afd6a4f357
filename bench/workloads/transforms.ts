import { functionNode, input, type Workload } from './workload.ts';

/** A line of transforms, each of which copies the message and adds one to the number. */
export function transforms(count: number): Workload {
  const steps = Array.from({ length: count }, (_, index) => `step${index + 1}`);
  return {
    answer: { message: input.message, n: input.n + count },
    bridle: () => ({
      nodes: [
        { id: 'start', kind: 'start', config: {} },
        ...steps.map((id, index) => {
          const source = steps[index - 1] ?? 'input';
          const value = { message: `{{ ${source}.message }}`, n: `{{ ${source}.n | plus: 1 }}` };
          return { id, kind: 'set', config: { value } };
        }),
        { id: 'reply', kind: 'respond', config: { value: `{{ ${steps.at(-1)} }}` } },
      ],
      edges: ['start', ...steps].map((from, index) => ({ from, to: steps[index] ?? 'reply' })),
    }),
    nodeRed: () =>
      steps.map((id, index) =>
        functionNode(id, 'msg.payload = { message: msg.payload.message, n: msg.payload.n + 1 }; return msg;', [
          [steps[index + 1] ?? 'reply'],
        ]),
      ),
  };
}
