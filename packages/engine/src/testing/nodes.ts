const node = (kind, config) => ({ kind, config });

export const set = (value) => node('set', { value });
export const respond = (value, status?) => node('respond', { value, status });
export const branch = (when) => node('branch', { cases: [{ port: 'yes', when }] });
export const approval = (more = {}) => node('approval', { message: 'Go on?', ...more });
export const each = (items, result, more = {}) => node('each', { items, result, ...more });
export const repeat = (config) => node('repeat', config);
export const subFlow = (flow, input = {}) => node('flow', { flow, input });
export const agent = (script, more = {}) => node('agent', { model: 'scripted/turns', prompt: 'Go', script, ...more });
export const tool = (name, fixed, more = {}) => node('tool', { tool: name, with: fixed, ...more });
export const delay = (seconds, more = {}) => tool('delay', { seconds }, more);
export const read = (path, more = {}) => tool('http_request', { url: `https://api.test${path}` }, more);
export const write = (path, more = {}) =>
  tool('http_request', { method: 'POST', url: `https://api.test${path}` }, more);
export const inside = (parent, child) => ({ ...child, parent });

/** A flow from its nodes by id, and paths such as `start>pick:yes>reply`. A start node is added. */
export function flowOf(nodes, paths) {
  const edges = (paths.match(/\S+/g) ?? []).flatMap((path) => {
    const stops = path.split('>').map((stop) => stop.split(':'));
    return stops.slice(1).map(([to], index) => ({ from: stops[index][0], port: stops[index][1], to }));
  });
  const all = Object.entries({ start: node('start', {}), ...nodes });
  return { format: 1, name: 'Test', nodes: all.map(([id, spec]) => ({ id, ...spec })), edges };
}

/** A flow of one node, `step`, that answers with its value. `body` has the nodes inside it. */
export function oneStep(step, body = {}, paths = '') {
  const children = Object.entries(body).map(([id, child]) => [id, { parent: 'step', ...child }]);
  return flowOf({ step, ...Object.fromEntries(children), reply: respond('{{ step }}') }, `start>step>reply ${paths}`);
}
