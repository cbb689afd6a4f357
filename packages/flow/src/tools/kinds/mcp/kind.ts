import { z } from 'zod';
import { change, describeReviewChanges } from '../../reviewed/describe-changes.ts';
import { briefUrl, reviewedSpec } from '../../reviewed/reviewed-spec.ts';
import type { ToolKind } from '../tool-kind.ts';
import { describeRemoteChanges, drift } from './drift.ts';
import { type McpTool, mcpTool } from './mcp-tool.ts';

export const mcpKind = {
  schema: mcpTool,
  title: 'MCP',
  icon: 'plug',
  address: { read: ({ url }) => url, write: (tool, url) => ({ ...tool, url }) },
  spec: (tool) => ({
    ...reviewedSpec(tool),
    remoteServer: tool.url,
    summary: () => `${tool.remote.name} ${briefUrl(tool.url)}`,
  }),
  describeChanges(before, after, withText) {
    const remote = describeRemoteChanges(before.remote, after.remote).map((line) => `On the server: ${line}`);
    return [
      ...change('server', before.url, after.url, true),
      ...change('the server’s tool', before.remote.name, after.remote.name, true),
      ...(withText || remote.length === 0 ? remote : ['The server’s definition changed']),
      ...describeReviewChanges(before, after, withText),
    ];
  },
  review: {
    draftFields: {
      server: z.string().nullable().describe('The name of its MCP server.'),
      drift: drift.optional().describe('Set when the server has changed or removed it since it was imported.'),
    },
    destination: ({ url }): URL | null => URL.parse(url),
  },
} satisfies ToolKind<McpTool>;
