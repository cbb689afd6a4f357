import {
  asImported,
  asPublished,
  BridleError,
  builtInCatalog,
  FLOW_FORMAT,
  type FlowFile,
  generatedIds,
  type JsonObject,
  mapStrings,
  mapValues,
  requiredParameters,
  specOfVersion,
  type ToolSpec,
  toolKey,
} from '@bridle/flow';
import type { ToolTest } from '@bridle/flow/api';
import { checkValue } from '@bridle/flow/schema';
import { notFound } from '@bridle/store';
import type { RouteRequest } from '../http/handler.ts';
import { readPythonTool } from './python-source.ts';
import { checkToolName } from './tool-name.ts';

type TestRequest = RouteRequest<'POST /api/tools/:name/test'>;

/** Its arguments are the run's input, and so are never read as templates. */
function testFlow({ name }: ToolSpec, values: JsonObject): FlowFile {
  const fromInput = mapValues(values, (_, parameter) => `{{ input[${JSON.stringify(parameter)}] | raw }}`);
  const { start, respond } = generatedIds;
  return {
    format: FLOW_FORMAT,
    name: `Test of ${name}`,
    nodes: [
      { id: start, kind: 'start', config: {} },
      { id: name, kind: 'tool', config: { tool: name, with: fromInput } },
      { id: respond, kind: 'respond', config: { value: `{{ ${name} }}` } },
    ],
    edges: [
      { from: start, to: name },
      { from: name, to: respond },
    ],
  };
}

async function specToTest({ services, caller, params: { name }, body }: TestRequest): Promise<ToolSpec> {
  const owner = caller.account.id;
  const builtIn = builtInCatalog(name);
  if (builtIn) return builtIn;
  if (body.unsaved) {
    checkToolName(name);
    return specOfVersion({
      name,
      version: null,
      definition: await readPythonTool(services.sandbox, owner, body.unsaved),
    });
  }
  const draft = body.version === undefined && (await services.store.of(owner).toolDrafts.find(name));
  if (draft)
    return specOfVersion({
      name,
      version: null,
      definition: body.asImported ? asImported(draft.tool) : asPublished(draft.tool),
    });
  const { version, definition } =
    (await services.store.of(owner).tools.find({ name, version: body.version ?? 'latest' })) ?? notFound('tool', name);
  return specOfVersion({ name, version, definition });
}

/** A test is a run like any other, so it takes the gate's path. */
export async function testTool(request: TestRequest): Promise<ToolTest> {
  const { services, caller, body } = request;
  const owner = caller.account.id;
  const input = body.arguments;
  const spec = await specToTest(request);
  const required = requiredParameters(spec, input);
  const fault = checkValue({ ...spec.parameters, required }, mapStrings(input, String), 'arguments');
  if (fault) throw new BridleError('invalid_arguments', fault);

  const toolset = spec.custom && { [toolKey({ name: spec.name, version: 'latest' })]: spec.custom };
  const flow = await services.library.freeze(owner, testFlow(spec, input), { tools: toolset ?? {}, flows: {} });
  const { id, live } = await services.starter.start(flow, {
    owner,
    trigger: 'tool',
    keyId: caller.keyId,
    customer: body.customer,
    input,
  });
  const { status, output, error, credits, steps } = await (live?.rested ?? services.engine.rested(id));
  const { printed = '', requests = [], sent, answered } = steps.get(spec.name) ?? {};
  const reply = answered
    ? { status: answered.status, body: answered.sample ?? error?.body ?? output, excerpt: answered.excerpt === true }
    : null;
  return {
    run: id,
    status,
    result: output,
    request: sent?.request ?? null,
    reply,
    stdout: printed,
    requests,
    error,
    credits,
  };
}
