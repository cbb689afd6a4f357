import {
  BridleError,
  builtInCatalog,
  builtInTools,
  FLOW_FORMAT,
  type FlowFile,
  type JsonObject,
  mapValues,
  requiredParameters,
  type ToolSpec,
} from '@bridle/flow';
import type { toolRoutes } from '@bridle/flow/api';
import { checkValue } from '@bridle/flow/schema';
import { notFound } from '@bridle/store';
import type { Handlers } from '../http/handler.ts';

/** A test is a run like any other, so it takes the gate's path. Its arguments are input, and so never read as templates. */
function testFlow({ name, title }: ToolSpec, values: JsonObject): FlowFile {
  const fromInput = mapValues(values, (_, parameter) => `{{ input.${parameter} | raw }}`);
  return {
    format: FLOW_FORMAT,
    name: `Test of ${title}`,
    nodes: [
      { id: 'start', kind: 'start', config: {} },
      { id: name, kind: 'tool', config: { tool: name, with: fromInput } },
      { id: 'respond', kind: 'respond', config: { value: `{{ ${name} }}` } },
    ],
    edges: [
      { from: 'start', to: name },
      { from: name, to: 'respond' },
    ],
  };
}

export const toolHandlers: Handlers<typeof toolRoutes> = {
  async 'GET /api/tools'({ services, caller }) {
    const flows = await services.store.of(caller.account.id).flows.list();
    const items = Object.values(builtInTools).map(({ name, title, description, parameters, credits }) => {
      const users = flows.filter(({ draft }) => draft.nodes.some(({ config }) => config.tool === name));
      const usedBy = users.map(({ slug, draft }) => ({ slug, name: draft.name }));
      return { name, kind: 'built-in' as const, title, description, parameters, credits, usedBy };
    });
    return { items, next: null };
  },

  async 'POST /api/tools/:name/test'({ services, caller, params, body: { arguments: input } }) {
    const owner = caller.account.id;
    const spec = builtInCatalog(params.name) ?? notFound('tool', params.name);
    const required = requiredParameters(spec, input);
    const fault = checkValue({ ...spec.parameters, required }, input, 'arguments');
    if (fault) throw new BridleError('invalid_arguments', fault);
    const flow = await services.library.freeze(owner, testFlow(spec, input));
    const { id, live } = await services.starter.start(flow, { owner, trigger: 'tool', keyId: caller.keyId, input });
    const { status, output, error, credits } = await (live?.rested ?? services.engine.rested(id));
    return { run: id, status, result: output, error, credits };
  },
};
