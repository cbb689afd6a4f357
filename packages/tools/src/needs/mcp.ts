import type { McpTool } from '@bridle/flow';
import type { CallResult } from '../kinds/mcp/result-value.ts';
import type { McpSessions, RemoteCall } from '../kinds/mcp/sessions.ts';
import type { BoundCall } from './need.ts';

interface Services {
  mcp: McpSessions;
  /** Told after each call of an MCP tool, so that its server can be checked now and then. */
  onMcpCall(owner: string, tool: McpTool): void;
}

interface Sessions {
  callRemote(tool: McpTool, request: Pick<RemoteCall, 'endpoint' | 'values' | 'effect'>): Promise<CallResult>;
}

export function mcp({ caller: { owner, runId }, step, binding }: BoundCall, services: Services): Sessions {
  const takeIn: RemoteCall['takeIn'] = (reply) => step.takeIn(reply);
  // Its server is known by its address as that is written, with any variable.
  const written = binding.spec.custom?.definition as McpTool;
  return {
    callRemote: (tool, request) =>
      services.mcp
        .call({ ...request, owner, runId, tool: tool.remote, signal: step.signal, takeIn })
        .finally(() => services.onMcpCall(owner, written)),
  };
}
