import {
  asText,
  BridleError,
  type Json,
  type JsonObject,
  type JsonSchema,
  limits,
  MCP_RESULT_TOOL,
  mcpNameOfTool,
  type RunState,
} from '@bridle/flow';
import { noSuchRun } from '@bridle/store';
import { type CallToolResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { Uploads } from '../../platform/files/uploads.ts';
import type { Exchange, Scope } from '../../platform/http/handler.ts';
import { inTime } from '../../platform/in-time.ts';
import type { Runnable } from '../../platform/library/flow-library.ts';
import { toolFlow } from '../../platform/library/tool-flow.ts';
import { callerFields, visibleFlow } from '../../platform/runs/run-call.ts';
import type { StartedRun } from '../../platform/runs/run-starter.ts';
import { storeInlineFiles } from './file-arguments.ts';
import { fileContents } from './file-contents.ts';
import { inputFrom } from './flow-arguments.ts';
import { latestApiTool, mayCallTool } from './list-tools.ts';
import { errorResult, runResult } from './results.ts';

export type McpRequest = Scope & Exchange;

const API_TOOL_PREFIX = mcpNameOfTool('');
/** A client that times out knows no run, and its model would call again. So it is answered before then. */
const WAIT_MILLISECONDS = limits.mcpWaitSeconds * 1000;

function unknownTool(name: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name.slice(0, 200)}".`);
}

async function resultFor(
  request: McpRequest,
  id: string,
  state: RunState | undefined,
  isApiTool: boolean,
): Promise<CallToolResult> {
  const result = runResult(id, state, isApiTool);
  return { ...result, content: [...result.content, ...(await fileContents(request, id, state, isApiTool))] };
}

/** Starts the flow that `flowFor` gives for the input, once the input's files are stored. */
async function run(
  request: McpRequest,
  schema: JsonSchema,
  given: Json,
  flowFor: (input: Json) => Runnable | Promise<Runnable>,
): Promise<CallToolResult> {
  const { services, principal, incoming } = request;
  const fields = callerFields(principal, incoming);
  const uploads = new Uploads(services, { owner: fields.owner, customer: fields.customer, uploader: fields.caller.id });
  async function start(): Promise<StartedRun & { isApiTool: boolean }> {
    const input = await storeInlineFiles(schema, given, uploads);
    const flow = await flowFor(input);
    const started = await services.starter.start(flow, { ...fields, trigger: 'mcp', input });
    return { ...started, isApiTool: flow.flowId === undefined };
  }
  const { id, stored, endedOrParked, isApiTool } = await uploads.forRun(start());
  try {
    const state = await inTime(WAIT_MILLISECONDS, endedOrParked());
    await stored();
    return await resultFor(request, id, state, isApiTool);
  } catch (error) {
    // The run may go on, so its id must not be lost.
    throw error instanceof BridleError ? error.with({ data: { run: id } }) : error;
  }
}

async function callFlow(request: McpRequest, slug: string, given: JsonObject): Promise<CallToolResult> {
  const flow = await visibleFlow(request.services, request.principal, slug).catch((error) => {
    throw error.code === 'not_found' || error.code === 'not_published' ? unknownTool(slug) : error;
  });
  return run(request, flow.compiled.entrance.input ?? {}, inputFrom(flow.compiled, given), () => flow);
}

async function callApiTool(request: McpRequest, name: string, given: JsonObject): Promise<CallToolResult> {
  const { services, principal, data } = request;
  const isOffered = mayCallTool(principal, name) && (await data.offers.hasTool(name));
  const spec = isOffered && (await latestApiTool(data, name));
  if (!spec) throw unknownTool(mcpNameOfTool(name));
  const call = { title: `MCP call of ${name}`, spec, approval: spec.approval ?? 'writes' };
  return run(request, spec.parameters, given, (input) =>
    toolFlow(services.library, principal.workspace, { ...call, input: input as JsonObject }),
  );
}

/** Even with a full key, an assistant reads only the runs that it started here, for the same customer. */
async function readResult(request: McpRequest, id: string): Promise<CallToolResult> {
  const { services, principal, data, incoming } = request;
  const { keyId, customer } = callerFields(principal, incoming);
  const { summary, keyId: startedBy } = await data.runs.get(id);
  const isOwn = (startedBy ?? undefined) === keyId && (summary.customer ?? undefined) === customer;
  if (summary.trigger !== 'mcp' || !isOwn) noSuchRun(id);
  return resultFor(
    request,
    id,
    await inTime(WAIT_MILLISECONDS, services.engine.endedOrParked(id)),
    summary.flowName === null,
  );
}

/** Answers `tools/call`. */
export async function callTool(request: McpRequest, name: string, given: JsonObject): Promise<CallToolResult> {
  try {
    if (name === MCP_RESULT_TOOL) return await readResult(request, asText(given.run));
    if (name.startsWith(API_TOOL_PREFIX)) return await callApiTool(request, name.slice(API_TOOL_PREFIX.length), given);
    return await callFlow(request, name, given);
  } catch (error) {
    if (error instanceof BridleError && error.code !== 'internal') return errorResult(error.toJSON());
    throw error;
  }
}
