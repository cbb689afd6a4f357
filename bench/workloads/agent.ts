import { functionNode, type NodeRedNode, type Workload } from './workload.ts';

const instructions = 'Answer questions about the weather.';
const city = { type: 'string', description: 'City name' };
const weatherTool = {
  type: 'function',
  function: { name: 'get_weather', parameters: { type: 'object', properties: { city }, required: ['city'] } },
};

// Node-RED has no agent node, so its loop is wired by hand.
const prepareStep = `
  if (msg.history) msg.history.push({ role: 'tool', tool_call_id: msg.callId, content: JSON.stringify(msg.payload) });
  else msg.history = [{ role: 'system', content: '${instructions}' }, { role: 'user', content: msg.payload.message }];
  msg.headers = {};
  msg.payload = { model: 'mock-1', messages: msg.history, tools: [${JSON.stringify(weatherTool)}] };
  return msg;`;

const readStep = `
  const { message } = msg.payload.choices[0];
  const call = message.tool_calls?.[0];
  msg.headers = {};
  msg.payload = call ? JSON.parse(call.function.arguments) : { output: message.content };
  if (!call) return [msg, null];
  msg.history.push(message);
  msg.callId = call.id;
  return [null, msg];`;

function requestNode(id: string, method: string, url: string, next: string): NodeRedNode {
  return { id, type: 'http request', method, url, ret: 'obj', persist: true, headers: [], wires: [[next]] };
}

/** Two model steps with one HTTP tool call between them. */
export const agent: Workload = {
  answer: { output: 'It is 21C and sunny.' },
  bridle: (standInUrl) => ({
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: 'helper', kind: 'agent', config: { model: 'mock/mock-1', instructions, prompt: '{{ input.message }}' } },
      {
        id: 'get_weather',
        kind: 'tool',
        config: {
          tool: 'http_request',
          with: { method: 'GET', url: `${standInUrl}/api/weather` },
          fill: { 'params.city': city },
        },
      },
      { id: 'reply', kind: 'respond', config: { value: { output: '{{ helper.text }}' } } },
    ],
    edges: [
      { from: 'start', to: 'helper' },
      { from: 'helper', port: 'tools', to: 'get_weather' },
      { from: 'helper', to: 'reply' },
    ],
  }),
  nodeRed: (standInUrl) => [
    functionNode('prepare', prepareStep, [['model']]),
    requestNode('model', 'POST', `${standInUrl}/v1/chat/completions`, 'read'),
    functionNode('read', readStep, [['reply'], ['weather']]),
    { ...requestNode('weather', 'GET', `${standInUrl}/api/weather`, 'prepare'), paytoqs: 'query' },
  ],
};
