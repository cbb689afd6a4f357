/** A Python tool that gives one value. */
export const python = (value) => ({ kind: 'python', source: `def run():\n    return ${JSON.stringify(value)}\n` });

/** The same, as an export holds it. */
export const bundledPython = (value) => ({ ...python(value), description: '', parameters: {} });

export const callTo = (flow, input?) => ({ kind: 'flow', config: { flow, input } });

/** Makes an API or MCP tool's draft ready to publish. */
export async function reviewTool(user, name, source, edit = {}) {
  await user.ok('POST', `/api/tools/${name}/import`, source);
  await user.ok('PATCH', `/api/tools/${name}`, { description: 'Does it.', ...edit });
  await user.ok('POST', `/api/tools/${name}/review`);
}
