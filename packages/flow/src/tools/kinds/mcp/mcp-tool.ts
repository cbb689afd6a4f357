import { z } from 'zod';
import { jsonObject } from '../../../json/json.ts';
import { splitAddress } from '../../../variables/origins.ts';
import { type ApiParameter, apiParameter } from '../../reviewed/api-parameter.ts';
import { apiToolSettings } from '../../reviewed/settings.ts';

/** A tool as its MCP server describes it. */
export const remoteTool = z.strictObject({
  name: z.string(),
  description: z.string(),
  inputSchema: jsonObject,
  outputSchema: jsonObject.optional(),
  annotations: jsonObject.optional().describe('The server’s hints. They never spare a call its approval.'),
  needsTasks: z.literal(true).optional().describe('It runs only as an MCP task, so Bridle cannot call it.'),
});
export type RemoteTool = z.output<typeof remoteTool>;

/** An entry of a server's list that is no valid tool. */
export const unusableTool = z.strictObject({
  name: z.string().describe('Its place in the list, if it has no name.'),
  reason: z.string(),
});
export type UnusableTool = z.output<typeof unusableTool>;

/** All that a server lists. */
export type ToolListing = { tools: RemoteTool[]; unusable: UnusableTool[] };

/** One tool of an MCP server, with a class for each of its arguments. The server's token is a parameter in a header. */
export const mcpTool = apiToolSettings.omit({ followRedirects: true }).extend({
  kind: z.literal('mcp'),
  url: z
    .string()
    .max(2000)
    .refine(
      (url) => splitAddress(url) || /^https?:$/.test(URL.parse(url)?.protocol ?? ''),
      'Write an http or https URL',
    )
    .describe('Its origin may be a variable, as in {{ vars.CRM }}/mcp.'),
  remote: remoteTool.describe('What the server said of it when it was reviewed. No model is told this.'),
  parameters: z.array(apiParameter),
});
export type McpTool = z.output<typeof mcpTool>;

/** Where an MCP server is, and the secret that it is sent in a header. */
export interface McpAddress {
  url: string;
  secret: string | null;
  header: string;
}

/** Whether a parameter of an MCP tool is its server's token, rather than an argument. */
export function isServerToken({ in: place }: ApiParameter): boolean {
  return place === 'header';
}

export function addressOf({ url, parameters }: McpTool): McpAddress {
  const token = parameters.find(isServerToken);
  return { url, secret: token?.secret ?? null, header: token?.name ?? 'Authorization' };
}

/** The one of a workspace's servers that a tool calls. Two may share an address, each with its own token. */
export function serverOf<Server extends McpAddress>(tool: McpTool, servers: readonly Server[]): Server | undefined {
  const { url, secret } = addressOf(tool);
  const there = servers.filter((server) => server.url === url);
  return there.find((server) => server.secret === secret) ?? there[0];
}
