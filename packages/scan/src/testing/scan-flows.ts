import { catalogOf, flowFile, validateFlow } from '@bridle/flow';
import { scanFlow } from '../index.ts';

export const budget = { day: { credits: 1000, tokens: 100_000 } };
export const object = (properties) => ({ type: 'object', properties });
export const start = (properties?, config = { budget }) => ({
  kind: 'start',
  config: { ...config, ...(properties && { input: object(properties) }) },
});
export const set = (value) => ({ kind: 'set', config: { value } });
export const respond = (value) => ({ kind: 'respond', config: { value } });
export const tool = (name, fixed = {}, more = {}) => ({ kind: 'tool', config: { tool: name, with: fixed, ...more } });
export const get = (url, more = {}) => tool('http_request', { url }, more);
export const mail = (to, more = {}) => tool('send_email', { ...(to && { to }), subject: 'Hi', text: 'Hi' }, more);
export const agent = (config = {}, tools = {}) => ({
  kind: 'agent',
  config: { model: 'openai/gpt', prompt: '{{ input.message }}', ...config },
  tools,
});
export const container = (kind, config, body) => ({ kind, config, body });
export const approval = { kind: 'approval', config: { message: 'Go on?' } };
/** A node that brings the flow that it calls, or the Python that it runs. */
export const call = (steps, input) => ({ kind: 'flow', config: { input }, steps });
export const python = (source, fixed = {}, more = {}) => ({ ...tool('', fixed, { version: 1, ...more }), source });

/** A flow whose steps run in the order given, with all that it uses. */
export function chain(steps, own = { tools: {}, flows: {} }) {
  const [nodes, edges] = [[], []];
  function add(id, { kind, config, tools = {}, body, steps: called, source }, parent?) {
    const node = { id, kind, parent, config: { ...config } };
    nodes.push(node);
    for (const [callee, definition] of Object.entries(tools)) {
      if (!nodes.some((other) => other.id === callee)) add(callee, definition, parent);
      edges.push({ from: id, port: 'tools', to: callee });
    }
    if (body) link(body, id);
    if (called) {
      node.config.flow = `${id}-flow`;
      own.flows[node.config.flow] = chain(called, own).flow;
    }
    if (source === undefined) return;
    node.config.tool = id;
    const definition = {
      kind: 'python',
      source,
      effect: 'read',
      imports: source.includes('import bs4') ? { bs4: 'required' } : undefined,
      description: '',
      parameters: object({ text: { type: 'string' } }),
    };
    own.tools[`${id}@1`] = own.tools[`${id}@latest`] = { name: id, version: 1, definition };
  }
  function link(all, parent?) {
    Object.entries(all).forEach(([id, node], index, list) => {
      add(id, node, parent);
      const [from, before] = list[index - 1] ?? [];
      if (from) edges.push({ from, to: id, ...(before.kind === 'approval' && { port: 'approved' }) });
    });
  }
  link({ start: start(), ...steps });
  const flow = flowFile.parse(JSON.parse(JSON.stringify({ format: 1, name: 'Test', nodes, edges })));
  return { flow, ...own };
}

/** The findings of a flow, which must be valid. */
export function scan({ flow, tools = {}, flows = {} }) {
  const context = { tools: catalogOf(tools), flows: (slug) => flows[slug] };
  const validation = validateFlow(flow, context);
  const errors = validation.problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  return scanFlow(validation, context);
}
