import { z } from 'zod';
import { drift } from './kinds/mcp/drift.ts';
import { customTool } from './kinds/registry.ts';

export const toolVersion = z.object({
  name: z.string(),
  version: z.int().nullable().describe('Null for what is tested before it is a version.'),
  definition: customTool,
  drift: drift.optional().describe('Set when its MCP server has since changed or removed it.'),
});
export type ToolVersion = z.output<typeof toolVersion>;
