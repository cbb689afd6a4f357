import { drift, listOf, plainName, remoteTool, unusableTool } from '@bridle/flow';
import { z } from 'zod';
import { type Route, timestamp } from './route.ts';

const pickedTool = z.object({
  name: z.string(),
  tool: z.string().describe('What the server calls it.'),
  version: z.int().nullable().describe('The latest. Null while it is only a draft.'),
  drift: drift.optional(),
});
export type PickedTool = z.output<typeof pickedTool>;

export const mcpServer = z.object({
  name: z.string(),
  url: z.string(),
  secret: z.string().nullable().describe('The secret in the vault that holds its token.'),
  header: z.string(),
  checkedAt: timestamp.nullable(),
  error: z.string().nullable().describe('Why the last check failed. Its tools are then those of the one before.'),
  picked: z.array(pickedTool).describe('The workspace’s tools that call it.'),
});
export type McpServer = z.output<typeof mcpServer>;

export const mcpServerDetail = mcpServer.extend({
  tools: z.array(remoteTool),
  unusable: z.array(unusableTool).describe('What else it lists, each with the reason why it is no valid tool.'),
});
export type McpServerDetail = z.output<typeof mcpServerDetail>;

export const mcpServerSettings = z.strictObject({
  url: z
    .string()
    .trim()
    .max(2000)
    .describe('Its streamable HTTP endpoint. Its origin may be a variable, as in {{ vars.CRM }}/mcp.'),
  token: z.string().trim().min(1).max(65_536).optional().describe('Goes to the vault, bound to the server’s origin.'),
  secret: plainName.optional().describe('In place of token: a secret that is in the vault, OAuth2 clients included.'),
  header: z
    .string()
    .trim()
    .regex(/^[\w-]{1,64}$/, 'A header’s name has letters, digits, _ and -')
    .default('Authorization')
    .describe('Carries the token: as Bearer in Authorization, and bare in any other.'),
  isNew: z.boolean().optional().describe('Refuses with 409 if the name is taken.'),
});
export type McpServerSettings = z.output<typeof mcpServerSettings>;

export const mcpServerRoutes = {
  'GET /api/mcp-servers': { summary: 'List the remote MCP servers', permission: 'read', response: listOf(mcpServer) },
  'GET /api/mcp-servers/:name': {
    summary: 'Read a remote MCP server, with the tools that it last listed',
    permission: 'read',
    response: mcpServerDetail,
  },
  'PUT /api/mcp-servers/:name': {
    summary: 'Add or change a remote MCP server, and check it. One that cannot be reached is kept, with its error.',
    permission: 'edit',
    body: mcpServerSettings,
    response: mcpServerDetail,
  },
  'POST /api/mcp-servers/:name/check': {
    summary: 'Ask a remote MCP server for its tools, and compare them with those that were reviewed',
    permission: 'edit',
    response: mcpServerDetail,
  },
  'DELETE /api/mcp-servers/:name': {
    summary: 'Remove a remote MCP server. 409 while a tool calls it.',
    permission: 'edit',
  },
} satisfies Record<string, Route>;
