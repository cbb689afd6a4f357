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

function flowAround(kind: string, config: object): ReturnType<Workload['bridle']> {
  return {
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'shout', kind, config },
      { id: 'reply', kind: 'respond', config: { value: '{{ shout }}' } },
    ],
    edges: [
      { from: 'start', to: 'shout' },
      { from: 'shout', to: 'reply' },
    ],
  };
}

/** One call of a Python tool. */
export const code: Workload = {
  answer: { message: input.message.toUpperCase(), sum: 4950 },
  tools: { shout: { kind: 'python', source } },
  bridle: () => flowAround('tool', { tool: 'shout', with: { message: '{{ input.message }}' } }),
  nodeRed: () => [functionNode('shout', inJavaScript, [['reply']])],
};

/** The same as one code node. */
export const script: Workload = {
  answer: code.answer,
  bridle: () =>
    flowAround('code', {
      with: { message: '{{ input.message }}' },
      source: 'let sum = 0;\nfor (let n = 0; n < 100; n++) sum += n;\nreturn { message: message.toUpperCase(), sum };',
    }),
  nodeRed: code.nodeRed,
};
