import { asText, BridleError, type Json, type JsonObject, limits, MCP_RESULT_TOOL, mcpNameOfTool } from '@bridle/flow';
import { noSuchRun } from '@bridle/store';
import { type CallToolResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Exchange, Scope } from '../../platform/http/handler.ts';
import { inTime } from '../../platform/in-time.ts';
import type { Runnable } from '../../platform/library/flow-library.ts';
import { toolFlow } from '../../platform/library/tool-flow.ts';
import { callerFields, visibleFlow } from '../../platform/runs/run-call.ts';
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

async function run(
  { services, principal, incoming }: McpRequest,
  flow: Runnable,
  input: Json,
): Promise<CallToolResult> {
  const { id, stored, endedOrParked } = await services.starter.start(flow, {
    ...callerFields(principal, incoming),
    trigger: 'mcp',
    input,
  });
  try {
    const state = await inTime(WAIT_MILLISECONDS, endedOrParked());
    await stored();
    return runResult(id, state, flow.flowId === undefined);
  } catch (error) {
    // The run may go on, so its id must not be lost.
    throw error instanceof BridleError ? error.with({ data: { run: id } }) : error;
  }
}

async function callFlow(request: McpRequest, slug: string, given: JsonObject): Promise<CallToolResult> {
  const flow = await visibleFlow(request.services, request.principal, slug).catch((error) => {
    throw error.code === 'not_found' || error.code === 'not_published' ? unknownTool(slug) : error;
  });
  return run(request, flow, inputFrom(flow.compiled, given));
}

async function callApiTool(request: McpRequest, name: string, input: JsonObject): Promise<CallToolResult> {
  const { services, principal, data } = request;
  const isOffered = mayCallTool(principal, name) && (await data.offers.hasTool(name));
  const spec = isOffered && (await latestApiTool(data, name));
  if (!spec) throw unknownTool(mcpNameOfTool(name));
  const call = { title: `MCP call of ${name}`, spec, input, approval: spec.approval ?? 'writes' };
  return run(request, await toolFlow(services.library, principal.workspace, call), input);
}

/** Even with a full key, an assistant reads only the runs that it started here, for the same customer. */
async function readResult({ services, principal, data, incoming }: McpRequest, id: string): Promise<CallToolResult> {
  const { keyId, customer } = callerFields(principal, incoming);
  const { summary, keyId: startedBy } = await data.runs.get(id);
  const isOwn = (startedBy ?? undefined) === keyId && (summary.customer ?? undefined) === customer;
  if (summary.trigger !== 'mcp' || !isOwn) noSuchRun(id);
  return runResult(id, await inTime(WAIT_MILLISECONDS, services.engine.endedOrParked(id)), summary.flowName === null);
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
