/** A flow file from nodes by id, and edges written `from>to` or `from:port>to`. A start node is added. */
export function flowOf(nodes, edges) {
  const all = { start: { kind: 'start', config: {} }, ...nodes };
  return {
    format: 1,
    name: 'Test',
    nodes: Object.entries(all).map(([id, node]) => ({ id, ...node })),
    edges: edges
      .split(/\s+/)
      .filter(Boolean)
      .map((edge) => {
        const [, from, port, to] = /^(\w+)(?::(\w+))?>(\w+)$/.exec(edge);
        return { from, port, to };
      }),
  };
}

export const start = (input) => ({ kind: 'start', config: { input } });
export const set = (value) => ({ kind: 'set', config: { value } });
export const respond = (value, status?) => ({ kind: 'respond', config: { value, status } });
export const tool = (name, fixed, more = {}) => ({ kind: 'tool', config: { tool: name, with: fixed, ...more } });
export const get = (url, more = {}) => tool('http_request', { url }, more);
export const post = (url, more = {}) => tool('http_request', { method: 'POST', url }, more);
export const agent = (config) => ({ kind: 'agent', config: { model: 'scripted/turns', prompt: 'Go', ...config } });

/** One node between the start and a respond that answers with its value. */
export const oneStep = (node) => flowOf({ step: node, reply: respond('{{ step }}') }, 'start>step step>reply');

/** An agent with tools, whose value is the answer. */
export function oneAgent(config, tools = {}) {
  const wires = Object.keys(tools).map((id) => `helper:tools>${id}`);
  const nodes = { helper: agent(config), ...tools, reply: respond('{{ helper }}') };
  return flowOf(nodes, `start>helper helper>reply ${wires.join(' ')}`);
}
