import type { Json, JsonObject } from '@bridle/flow';
import { createMcpHandler, ProtocolError, ProtocolErrorCode, Server, type Tool } from '@modelcontextprotocol/server';
import { callTool, type McpRequest } from './call-tool.ts';
import { listTools } from './list-tools.ts';

/** The high-level server wants every tool registered for each request, and checks arguments that are the gate's to check. */
function serverFor(request: McpRequest): Server {
  const hideFault = (error: unknown): never => {
    if (error instanceof ProtocolError) throw error;
    request.services.onError(error);
    throw new ProtocolError(ProtocolErrorCode.InternalError, 'Bridle failed. The server’s log has the cause.');
  };
  const server = new Server({ name: 'bridle', title: 'Bridle', version: '1' }, { capabilities: { tools: {} } });
  // A batch may ask many times.
  let listing: Promise<Tool[]> | undefined;
  server.setRequestHandler('tools/list', async () => {
    listing ??= listTools(request).catch(hideFault);
    return { tools: await listing };
  });
  server.setRequestHandler('tools/call', ({ params }) =>
    callTool(request, params.name, (params.arguments ?? {}) as JsonObject).catch(hideFault),
  );
  return server;
}

/** Answers one MCP message. Nothing is kept for the next, so any process may get that. */
export function serveMcp(request: McpRequest, message: Json): Promise<Response> {
  const headers = request.incoming.headers as Record<string, string>;
  // The list of tools announces no changes, so there is nothing to hold a subscription open for.
  const handler = createMcpHandler(() => serverFor(request), { maxSubscriptions: 0 });
  return handler.fetch(new Request('http://localhost/mcp', { method: 'POST', headers }), { parsedBody: message });
}
