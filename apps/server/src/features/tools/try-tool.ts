import type { ToolTest } from '@bridle/api';
import { asImported, asPublished, builtInCatalog, specOfVersion, type ToolSpec } from '@bridle/flow';
import { notFound } from '@bridle/store';
import type { RouteRequest } from '../../platform/http/handler.ts';
import { readPythonTool } from './python-source.ts';
import { toolFlow } from './tool-flow.ts';
import { checkToolName } from './tool-name.ts';

type TestRequest = RouteRequest<'POST /api/tools/:name/test'>;

async function specToTest({ services, principal, params: { name }, body }: TestRequest): Promise<ToolSpec> {
  const owner = principal.workspace;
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
      definition: body.asImported && draft.tool.kind === 'api' ? asImported(draft.tool) : asPublished(draft.tool),
    });
  const { version, definition } =
    (await services.store.of(owner).tools.find({ name, version: body.version ?? 'latest' })) ?? notFound('tool', name);
  return specOfVersion({ name, version, definition });
}

/** A test is a run like any other, so it takes the gate's path. */
export async function testTool(request: TestRequest): Promise<ToolTest> {
  const { services, principal, body } = request;
  const owner = principal.workspace;
  const input = body.arguments;
  const spec = await specToTest(request);
  const flow = await toolFlow(services.library, owner, { title: `Test of ${spec.name}`, spec, input });
  const { id, rested } = await services.starter.start(flow, {
    owner,
    trigger: 'tool',
    keyId: principal.key?.id,
    customer: body.customer,
    input,
  });
  const { status, output, error, credits, steps } = await rested();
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
