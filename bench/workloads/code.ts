import { functionNode, input, type Workload } from './workload.ts';

const source = `def run(message: str) -> dict:
    return {"message": message.upper(), "sum": sum(range(100))}
`;

// Node-RED runs no Python, so it does the same in JavaScript, in its own process.
const inJavaScript = `
  let sum = 0;
  for (let n = 0; n < 100; n++) sum += n;
  msg.payload = { message: msg.payload.message.toUpperCase(), sum };
  return msg;`;

/** One call of a Python tool. */
export const code: Workload = {
  answer: { message: input.message.toUpperCase(), sum: 4950 },
  tools: { shout: { kind: 'python', source } },
  bridle: () => ({
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'shout', kind: 'tool', config: { tool: 'shout', with: { message: '{{ input.message }}' } } },
      { id: 'reply', kind: 'respond', config: { value: '{{ shout }}' } },
    ],
    edges: [
      { from: 'start', to: 'shout' },
      { from: 'shout', to: 'reply' },
    ],
  }),
  nodeRed: () => [functionNode('shout', inJavaScript, [['reply']])],
};
